/** The log marginal likelihood over length scale and noise, with its optima and whatever is moving on it. */
import { h, html, useMemo } from "ui";
import { classes } from "#format";
import { lab, land, restart } from "#gp/state";
import { nearest } from "#page/bench";
import { Chart, dots, line, shades } from "#widgets/chart";

/** @typedef {import("#widgets/chart").Scales} Scales */

const BANDS = 18;

/** @param {number} index */
export const letterOf = (index) => String.fromCharCode(65 + index);

/** @param {GpHyper[]} hypers @returns {[number[], number[]]} */
const placesOf = (hypers) => [hypers.map((each) => each.lengthscale), hypers.map((each) => each.noise_variance)];

/** @param {Scales} scales @param {GpHyper[]} hypers */
export const marks = (scales, hypers, look = "lambda", radius = 3.5) => dots(scales, ...placesOf(hypers), look, radius);

/** @param {Scales} scales @param {GpHyper[]} hypers */
export const trail = (scales, hypers, look = "lambda") => line(scales, ...placesOf(hypers), look);

/** Bands of colour, closest together near the top. @param {{scales: Scales, found: GpLandscape}} props */
function Heights({ scales, found }) {
  return useMemo(() => {
    const top = Math.max(...found.heights.flat());
    const halving = Math.max(3, lab.points.peek().x.length / 4);
    const shade = (/** @type {number} */ height) => (0.8 * Math.floor(BANDS / (1 + (top - height) / halving))) / BANDS;
    return shades(
      scales,
      found.lengthscales,
      found.noise_variances,
      found.heights.map((row) => row.map(shade)),
    );
  }, [found, scales]);
}

/** A click starts the run of `view` from there. @param {{view: string, over?: (scales: Scales) => unknown}} props */
export function Landscape({ view, over }) {
  const found = land.found.value;
  if (!found) return html`<div />`;
  const { lengthscales, noise_variances: noises, signal_variances: signals, optima } = found;
  const rounded = (/** @type {number} */ value) => Number(value.toPrecision(3));
  const start = (/** @type {Point} */ { x, y }) => {
    const signal =
      signals[nearest(noises.map(Math.log), Math.log(y))][nearest(lengthscales.map(Math.log), Math.log(x))];
    restart({ view, lengthscale: rounded(x), noise_variance: rounded(y), signal_variance: rounded(signal) });
  };
  /** @param {Scales} scales */
  const draw = (scales) => html`
    <g onClick=${(/** @type {MouseEvent} */ event) => start(scales.at(event))} class="ground">${h(Heights, { scales, found })}</g>
    <g class="over">
      ${over?.(scales)}
      ${optima.map(
        ({ hyper }, index) => html`
          <g class="peak" transform="translate(${scales.x(hyper.lengthscale)} ${scales.y(hyper.noise_variance)})">
            <circle r="7" />
            <text x=${hyper.lengthscale > lengthscales[40] ? -19 : 10} y=${hyper.noise_variance > noises[40] ? 20 : -8}>${letterOf(index)}</text>
          </g>`,
      )}
    </g>`;
  const axis = (/** @type {number[]} */ values, /** @type {string} */ label) => ({
    from: values[0],
    to: Math.max(...values),
    log: true,
    label,
  });
  return html`
    <div class=${classes("gp-map", land.stale.value && "stale")}>
      ${h(Chart, { title: "ln p(y): click a starting point", x: axis(lengthscales, "length scale ℓ"), y: axis(noises, "noise variance σn²"), draw })}
      <p class="symbols"><span><i class="ramp"></i>low to high, at the best σf²</span></p>
    </div>`;
}
