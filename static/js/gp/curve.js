/** A Gaussian process as marks on a chart. */
import { html } from "ui";
import { band, dots, line } from "#widgets/chart";

/** @typedef {import("#widgets/chart").Scales} Scales */

/** Two standard deviations below and above the mean. @param {GpPrediction} prediction */
const edges = ({ mean, variance }) =>
  [-2, 2].map((deviations) => mean.map((middle, index) => middle + deviations * Math.sqrt(variance[index])));

/**
 * The band, any sampled functions, the mean, and any points. Predictions past the end of `xs` are not drawn.
 * @param {Scales} scales @param {number[]} xs @param {GpPrediction} prediction
 * @param {{look?: string, points?: {x: number[], y: number[]}}} options
 */
export function curve(scales, xs, prediction, { look = "pi", points } = {}) {
  const [lows, highs] = edges(prediction);
  return html`
    <g class="gp-curve">
      ${band(scales, xs, lows, highs, look)}
      ${prediction.samples?.map((sample, index) => line(scales, xs, sample, `sample thin series-${1 + (index % 4)}`))}
      ${line(scales, xs, prediction.mean, `mean ${look}`)}
      ${points && dots(scales, points.x, points.y, "now")}
    </g>`;
}

/** The mean and the band's edges as dashes, to compare another fit with.
 * @param {Scales} scales @param {number[]} xs @param {GpPrediction} prediction */
export const outline = (scales, xs, prediction, look = "now") =>
  [prediction.mean, ...edges(prediction)].map((ys) => line(scales, xs, ys, `thin dashed ${look}`));

export const CURVE_LEGEND = [
  { label: "mean", look: "pi" },
  { label: "± 2σ", look: "band pi" },
];
