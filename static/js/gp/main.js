/** The Gaussian process regression lab. */
import { h, html } from "ui";
import { DataControls, described, HyperSliders } from "#gp/controls";
import { ascent, fit, lab, land, MOST_SAMPLES, page, panel, played, restart, VIEWS, view } from "#gp/state";
import { ChainView, FitView, OptimaView, TrainView } from "#gp/views";
import { mount } from "#page/mount";
import { Side, SideButton } from "#page/side";
import { frame, frames, position } from "#player/clock";
import { Transport } from "#player/transport";
import { Segmented, Select } from "#widgets/controls";
import { WorkingSheet } from "#widgets/sheet";
import { Status } from "#widgets/status";

/** @type {Record<string, () => any>} */
const BOARDS = { fit: FitView, train: TrainView, optima: OptimaView, mcmc: ChainView };
const SAMPLES = Array.from({ length: MOST_SAMPLES + 1 }, (_, value) => ({
  value,
  label: `${value || "No"} sample${value === 1 ? "" : "s"}`,
}));

const reseeded = () => ({ seed: page.state.value.seed + 1 });

function Sampling() {
  const { prior, samples } = page.state.value;
  const choices = ["Prior", "Posterior"].map((label) => ({ value: label, label }));
  return html`
    <div class="gp-sampling">
      ${h(Segmented, { label: "Distribution", choices, value: prior ? "Prior" : "Posterior", onChange: (value) => page.set({ prior: value === "Prior" }) })}
      ${h(Select, { label: "Sampled functions", choices: SAMPLES, value: samples, onChange: (value) => page.set({ samples: Number(value) }) })}
      <button type="button" class="button" disabled=${!samples} onClick=${() => page.set(reseeded())}>Resample</button>
    </div>`;
}

function Player() {
  const optimum = ascent.found.value?.optimum;
  const finished = optimum
    ? `From the sliders' values, the optimiser ends at ${described(optimum.hyper)}. Press Play to watch it, or click another start.`
    : frames.value.at(-1)?.caption;
  return html`
    <${Transport} finished=${finished ?? ""}>
      ${view.value === "mcmc" && html`<button type="button" class="button" onClick=${() => restart(reseeded())}>New chain</button>`}
    <//>`;
}

function FrameWorking() {
  const { found, stale } = played.value;
  const subject = (frame.value ?? frames.value.at(position.value === 0 ? 0 : -1))?.subject;
  const working = found.value?.workings[subject ?? ""];
  return working && h(WorkingSheet, { working, stale, onFollow: panel.inspect });
}

function Page() {
  const now = view.value;
  const stepped = now === "train" || now === "mcmc";
  const choices = Object.entries(VIEWS).map(([value, label]) => ({ value, label }));
  const waitedFor = [fit, land, played.value].find((each) => each.problem.value ?? each.progress.value) ?? fit;
  return html`
    <div class="toolbar gp-toolbar">
      <h1 class="unseen">Gaussian process regression</h1>
      ${h(Segmented, { label: "View", choices, value: now, onChange: (value) => page.set({ view: value, step: null }) })}
      ${h(DataControls, { lab })}
      ${now === "fit" && h(Sampling, {})}
      <${SideButton} />
    </div>
    <div class="workspace">
      <div class="figure gp-figure">
        ${now !== "optima" && html`<div class="strip">${h(HyperSliders, { lab })}</div>`}
        <div class="board">
          <div class="gp-status">${h(Status, { of: waitedFor })}</div>
          ${h(BOARDS[now], {})}
        </div>
        ${stepped && h(Player, {})}
      </div>
      ${stepped ? h(Side, {}, h(FrameWorking, {})) : h(panel.Inspector, {})}
    </div>`;
}

mount(Page, page);
