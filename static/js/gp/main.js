/** The Gaussian process regression lab. */
import { computed, h, html } from "ui";
import { DataControls, described, HyperSliders } from "#gp/controls";
import { loadDatasets } from "#gp/lab";
import { ascent, fit, lab, land, MOST_SAMPLES, page, panel, played, restart, VIEWS, view } from "#gp/state";
import { ChainView, FitView, OptimaView, TrainView } from "#gp/views";
import { Bench } from "#page/bench";
import { whenLoaded } from "#page/loading";
import { mount } from "#page/mount";
import { Side } from "#page/workspace";
import { frame, frames, position } from "#player/clock";
import { Transport } from "#player/transport";
import { choicesOf, Segmented, Select } from "#widgets/controls";
import { WorkingSheet } from "#widgets/sheet";

/** @type {Record<string, () => any>} */
const BOARDS = { fit: FitView, train: TrainView, optima: OptimaView, mcmc: ChainView };
const SAMPLES = Array.from({ length: MOST_SAMPLES + 1 }, (_, value) => ({
  value,
  label: `${value || "No"} sample${value === 1 ? "" : "s"}`,
}));

const reseeded = () => ({ seed: page.state.value.seed + 1 });

function Sampling() {
  const [prior, samples] = [page.field.prior.value, page.field.samples.value];
  const choices = ["Prior", "Posterior"].map((label) => ({ value: label, label }));
  return html`
    <div class="group">
      ${h(Segmented, { label: "Distribution", choices, value: prior ? "Prior" : "Posterior", onChange: (value) => page.edit({ prior: value === "Prior" }) })}
      <span class="spare">${h(Select, { label: "Sampled functions", choices: SAMPLES, value: samples, onChange: (value) => page.edit({ samples: Number(value) }) })}</span>
      <button type="button" class="button" disabled=${!samples} onClick=${() => page.edit(reseeded())}>Resample</button>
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

/** The first answer in view that has something to say. */
const waitedFor = computed(
  () => [fit, land, played.value].find((each) => each.problem.value ?? each.progress.value) ?? fit,
);

function Page() {
  const now = view.value;
  const stepped = now === "train" || now === "mcmc";
  const show = (/** @type {string} */ value) => page.set({ view: value, step: null });
  return h(Bench, {
    title: "Gaussian process regression",
    page,
    of: waitedFor.value,
    tools: [
      h(Segmented, { label: "View", choices: choicesOf(VIEWS), value: now, onChange: show }),
      h(DataControls, { lab }),
      now === "fit" && h(Sampling, {}),
    ],
    sliders: now !== "optima" && h(HyperSliders, { lab }),
    board: h(BOARDS[now], {}),
    player: stepped && h(Player, {}),
    side: stepped ? h(Side, {}, h(FrameWorking, {})) : h(panel.Inspector, {}),
  });
}

mount(whenLoaded(loadDatasets().then(() => Page)), page);
