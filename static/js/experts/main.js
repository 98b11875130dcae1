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
  variances,
  view,
} from "#experts/state";
import { AllFour, answer, Combined, Experts, Time, Variance } from "#experts/views";
import { DataControls, HyperSliders, jitterNote } from "#gp/controls";
import { loadDatasets } from "#gp/lab";
import { Bench, readout } from "#page/bench";
import { whenLoaded } from "#page/loading";
import { mount } from "#page/mount";
import { embedded } from "#state/view";
import { Segmented, Select } from "#widgets/controls";
import { brief } from "#widgets/numbers";
import { Slider } from "#widgets/slider";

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
  const last = (/** @type {GpPrediction} */ { variance }) => brief(variance.at(-1) ?? 0);
  return html`
    <div class="readouts">
      <p>
        Variance at x*:${RULES.map(({ id, short, look }) => readout(short, last(found.combined[id]), () => panel.inspect(id), look))}
        <span>full GP <b>${last(found.full)}</b></span>
      </p>
      <p>${readout("Σ ln p(y)", brief(found.log_marginal_likelihood), () => panel.inspect("likelihood"))}</p>
    </div>
    ${jitterNote(found.jitter)}`;
}

const Sharing = () => html`
  <div class="group experts-sharing">
    ${h(Slider, { label: "Experts M", min: 1, max: most.value, step: 1, value: count.value, onChange: (experts) => page.adjust({ experts }) })}
    ${h(Select, { label: "How the points are shared", choices: SHARINGS, value: page.field.sharing.value, onChange: (sharing) => page.edit({ sharing }) })}
    <button type="button" class="button" aria-disabled=${training.value} onClick=${() => training.value || trainTogether()}>Train together</button>
  </div>`;

const show = (/** @type {string} */ value) => page.set({ view: value, inspect: "" });

const Page = () =>
  h(Bench, {
    title: "Distributed experts",
    page,
    of: { time: timing, variance: variances }[view.value] ?? committee,
    tools: [
      h(Segmented, { label: "View", choices: VIEWS, value: view.value, onChange: show }),
      h(DataControls, { lab }),
    ],
    sliders: [h(Sharing, {}), h(HyperSliders, { lab })],
    board: [h(Board, {}), h(Readouts, {})],
    side: h(panel.Inspector, {}),
  });

mount(whenLoaded(loadDatasets().then(() => Page)), page);
