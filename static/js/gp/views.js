/** The regression lab's four views. */

import { h, html } from "ui";
import { classes } from "#format";
import { described, jitterNote } from "#gp/controls";
import { CURVE_LEGEND, curve, outline } from "#gp/curve";
import { HOW, Points, queryHandle } from "#gp/handles";
import { Landscape, letterOf, marks, trail } from "#gp/landscape";
import { ascent, chain, fit, lab, land, page, panel, studied } from "#gp/state";
import { readout } from "#page/bench";
import { frame, frames, place, position } from "#player/clock";
import { inspecting } from "#state/view";
import { Chart, dots } from "#widgets/chart";
import { brief, counted } from "#widgets/numbers";

/** @typedef {import("#widgets/chart").Scales} Scales */

/** @param {{title: string, shown: GpPrediction | null | undefined, beside?: GpPrediction, legend?: typeof CURVE_LEGEND, probed?: boolean}} props */
function FitChart({ title, shown, beside, legend = CURVE_LEGEND, probed = false }) {
  const xs = lab.grid.value;
  /** @param {Scales} scales */
  const draw = (scales) => [
    shown && curve(scales, xs, shown),
    beside && outline(scales, xs, beside),
    h(Points, { lab, scales }),
    probed && queryHandle(lab, scales),
    probed && shown && html`<g class="over">${dots(scales, [lab.at.value], shown.mean.slice(-1), "finding")}</g>`,
  ];
  return h(Chart, { title, ...lab.axes.value, legend, draw, operable: true });
}

export function FitView() {
  const shown = fit.problem.value ? null : fit.found.value;
  const [prior, samples] = [page.field.prior.value, page.field.samples.value];
  const title = `${prior ? "Prior" : "Posterior"}: ${HOW}`;
  const legend = [...CURVE_LEGEND, ...(samples ? [{ label: "sampled functions", look: "series-1" }] : [])];
  const [predicted, scored] = ["prediction", "likelihood"].map((subject) => () => panel.inspect(subject));
  return html`
    ${h(FitChart, { title, shown, legend, probed: true })}
    <div class="readouts">
      ${shown && html`<p>At x*: ${readout("mean", brief(shown.mean.at(-1) ?? 0), predicted)} ${readout("variance", brief(shown.variance.at(-1) ?? 0), predicted)}</p>`}
      ${
        shown &&
        !prior &&
        html`
          <p>
            ${readout("ln p(y)", brief(shown.log_marginal_likelihood), scored)} = ${readout("data fit", brief(shown.data_fit), scored)}
            + ${readout("complexity", brief(shown.complexity), scored)} + ${readout("constant", brief(shown.constant), scored)}
          </p>`
      }
    </div>
    ${shown && jitterNote(shown.jitter)}`;
}

/** @param {GpHyper} hyper */
const adopt = (hyper) =>
  html`<button type="button" class="link" onClick=${() => page.edit({ ...hyper, view: "fit", prior: false, step: null })}>Use this fit</button>`;

export function TrainView() {
  const fits = ascent.problem.value
    ? []
    : frames.value.map(({ show }) => /** @type {GpFit} */ (/** @type {unknown} */ (show)));
  const walked = fits.slice(0, Math.max(place.value, 1));
  const [now, path] = [walked.at(-1), walked.map((each) => each.hyper)];
  const over = (/** @type {Scales} */ scales) => [
    trail(scales, path),
    marks(scales, path),
    marks(scales, path.slice(-1), "lambda", 6),
  ];
  return html`
    <div class="gp-row">
      ${h(Landscape, { view: "train", over })}
      <div class="gp-fit">
        ${h(FitChart, { title: now ? described(now.hyper) : "The fit", shown: now, legend: [] })}
        <p class="readouts">${now && [readout("ln p(y)", brief(now.log_marginal_likelihood), () => panel.inspect("step")), adopt(now.hyper)]}</p>
      </div>
    </div>`;
}

export function OptimaView() {
  const optima = land.problem.value ? [] : (land.found.value?.optima ?? []);
  /** @param {GpFit} optimum @param {number} index */
  const side = (optimum, index) => {
    const study = () => {
      studied.value = index;
      panel.inspect("likelihood");
    };
    const look = classes(inspecting.value && optima.length > 1 && index === studied.value && "studied");
    return html`
      <div class="gp-fit optimum">
        ${h(FitChart, { title: `${letterOf(index)}: ${described(optimum.hyper)}`, shown: optimum, legend: [] })}
        <p class="readouts">${readout("ln p(y)", brief(optimum.log_marginal_likelihood), study, look)}${adopt(optimum.hyper)}</p>
      </div>`;
  };
  const lone = html`
    <p class="meaning">
      The search found one optimum for these points.${" "}
      <button type="button" class="link" onClick=${() => page.edit({ ...page.defaults, view: "optima", data: "two-optima" })}>Open a data set with two</button>
    </p>`;
  return html`
    <div class="gp-optima">
      ${h(Landscape, { view: "train" })}
      <div class="gp-row">${optima.map(side)}${optima.length === 1 && lone}</div>
    </div>`;
}

export function ChainView() {
  const found = chain.problem.value ? null : chain.found.value;
  const show = /** @type {(GpPrediction & {drawn: number, proposal?: GpHyper}) | undefined} */ (frame.value?.show);
  const drawn = found?.chain.slice(0, position.value === null ? undefined : (show?.drawn ?? 0)) ?? [];
  const single = position.value === 0 || Boolean(show?.proposal);
  const path = [lab.hyper.value, ...drawn];
  /** @param {Scales} scales */
  const over = (scales) =>
    single
      ? [
          trail(scales, path),
          marks(scales, path),
          show?.proposal && [
            trail(scales, [path[drawn.length - 1], show.proposal], "now thin dashed"),
            marks(scales, [show.proposal], "now"),
          ],
        ]
      : marks(
          scales,
          drawn.slice(found?.burn_in).filter((_, index) => index % 3 === 0),
          "lambda draw",
          2.5,
        );
  const shown = position.value === null ? found : found && show;
  const legend = [
    { label: single ? "this draw" : "integrated out (estimate)", look: "pi" },
    { label: "optimum A alone", look: "now dashed" },
  ];
  const title = single
    ? "The fit where the chain stands"
    : `The average of ${counted(Math.max(drawn.length - (found?.burn_in ?? 0), 0), "draw")}`;
  return html`
    <div class="gp-row">
      ${h(Landscape, { view: "mcmc", over })}
      <div class="gp-fit">${h(FitChart, { title, shown, legend, beside: land.found.value?.optima[0], probed: true })}</div>
    </div>`;
}
