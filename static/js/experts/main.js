/** The distributed Gaussian processes lab. */
import { h, html } from "ui";
import {
  committee,
  count,
  lab,
  most,
  page,
  panel,
  RULES,
  timing,
  training,
  trainTogether,
  VIEWS,
  view,
} from "#experts/state";
import { AllFour, answer, Combined, Experts, Time, Variance } from "#experts/views";
import { brief, DataControls, HyperSliders, jitterNote, readout } from "#gp/controls";
import { mount } from "#page/mount";
import { SideButton } from "#page/side";
import { embedded } from "#state/view";
import { Segmented, Select } from "#widgets/controls";
import { Slider } from "#widgets/slider";
import { Status } from "#widgets/status";

/** @type {Record<string, () => any>} */
const BOARDS = { experts: Experts, all: AllFour, variance: Variance, time: Time };
const SHARINGS = [
  { value: "blocks", label: "In blocks" },
  { value: "interleaved", label: "Interleaved" },
];

function Board() {
  const rule = RULES.find(({ id }) => id === view.value);
  if (!rule) return h(BOARDS[view.value], {});
  return [h(Combined, { rule }), !embedded && h(Variance, {})];
}

function Readouts() {
  const found = answer();
  if (!found || view.value === "time") return null;
  const last = (/** @type {GpPrediction} */ { variance }) => variance.at(-1) ?? 0;
  return html`
    <div class="gp-readouts">
      <p>
        Variance at x*:${RULES.map(({ id, short, look }) => readout(short, last(found.combined[id]), () => panel.inspect(id), look))}
        <span>full GP <b>${brief(last(found.full), 4)}</b></span>
      </p>
      <p>${readout("Σ ln p(y)", found.log_marginal_likelihood, () => panel.inspect("likelihood"))}</p>
    </div>
    ${jitterNote(found.jitter)}`;
}

const Page = () => html`
  <div class="toolbar gp-toolbar">
    <h1 class="unseen">Distributed experts</h1>
    ${h(Segmented, { label: "View", choices: VIEWS, value: view.value, onChange: (value) => page.set({ view: value, inspect: "" }) })}
    ${h(DataControls, { lab })}
    <${SideButton} />
  </div>
  <div class="workspace">
    <div class="figure gp-figure">
      <div class="strip">
        ${h(Slider, { label: "Experts M", min: 1, max: most.value, step: 1, value: count.value, onChange: (experts) => page.set({ experts }) })}
        ${h(Select, { label: "How the points are shared", choices: SHARINGS, value: page.state.value.sharing, onChange: (sharing) => page.set({ sharing }) })}
        <button type="button" class="button" aria-disabled=${training.value} onClick=${() => training.value || trainTogether()}>Train together</button>
      </div>
      <div class="strip">${h(HyperSliders, { lab })}</div>
      <div class="board">
        <div class="gp-status">${h(Status, { of: view.value === "time" ? timing : committee })}</div>
        <${Board} />
        <${Readouts} />
      </div>
    </div>
    <${panel.Inspector} />
  </div>`;

mount(Page, page);
