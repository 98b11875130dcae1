/** A small line plot. */
import { html } from "ui";

const SIZE = { width: 420, height: 170, left: 46, right: 12, top: 8, bottom: 24 };

/**
 * @typedef {{from: number, to: number, log?: boolean, format: (value: number) => string}} Axis
 * @typedef {{label: string, xs: number[], ys: number[], spread?: number[], level?: number}} Series
 *   `spread` is the half-width of a band round it, and `level` a dashed line that it should reach.
 */

/** @param {Axis} axis @param {number} start @param {number} end */
function scale({ from, to, log }, start, end) {
  const bend = log ? Math.log : (/** @type {number} */ value) => value;
  return (/** @type {number} */ value) =>
    start + ((end - start) * (bend(Math.min(Math.max(value, from), to)) - bend(from))) / (bend(to) - bend(from) || 1);
}

/** Round values along an axis. @param {Axis} axis */
function ticks({ from, to, log }) {
  const [low, high] = log ? [from, to].map(Math.log10) : [from, to];
  const rough = Math.max((high - low) / 4, log || to > 1 ? 1 : 0);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step =
    unit *
    ([1, 2, 2.5, 5, 10].find((each) => each * unit >= rough && ((to <= 1 && !log) || Number.isInteger(each * unit))) ??
      10);
  const first = Math.ceil(low / step - 1e-9);
  const values = Array.from(
    { length: Math.floor(high / step + 1e-9) - first + 1 },
    (_, index) => (first + index) * step,
  );
  return log ? values.map((value) => 10 ** value) : values;
}

/**
 * @param {{title: string, x: Axis, y: Axis, series: Series[], cursor: number | null, onPick: (x: (value: number) => number) => void}} props
 *   `onPick` gets a function that says how far any x is from where the student clicked.
 */
export function Plot({ title, x, y, series, cursor, onPick }) {
  const [across, up] = [scale(x, SIZE.left, SIZE.width - SIZE.right), scale(y, SIZE.height - SIZE.bottom, SIZE.top)];
  const points = (/** @type {number[]} */ xs, /** @type {number[]} */ ys) =>
    xs.map((at, index) => `${across(at).toFixed(1)},${up(ys[index]).toFixed(1)}`);
  /** @param {PointerEvent & {currentTarget: SVGElement}} event */
  const pick = ({ buttons, clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    if (buttons) onPick((value) => Math.abs(across(value) - ((clientX - left) * SIZE.width) / width));
  };
  /** @param {Series} one @param {number} index */
  const line = ({ xs, ys, spread, level }, index) => {
    const edge = (/** @type {number} */ sign) =>
      points(
        xs,
        ys.map((value, at) => value + sign * (spread?.[at] ?? 0)),
      );
    return html`
      <g class="series-${index}">
        ${spread && html`<polygon points=${[...edge(1), ...edge(-1).reverse()].join(" ")} />`}
        ${level !== undefined && html`<path class="level" d="M${SIZE.left} ${up(level)}H${SIZE.width - SIZE.right}" />`}
        <polyline points=${points(xs, ys).join(" ")} />
      </g>`;
  };
  return html`
    <figure class="plot">
      <figcaption>${title}</figcaption>
      <svg viewBox="0 0 ${SIZE.width} ${SIZE.height}" role="img" aria-label=${title} onPointerDown=${pick} onPointerMove=${pick}>
        ${ticks(y).map((value) => html`<path class="rule" d="M${SIZE.left} ${up(value)}H${SIZE.width - SIZE.right}" /><text x=${SIZE.left - 6} y=${up(value) + 4} text-anchor="end">${y.format(value)}</text>`)}
        ${ticks(x).map((value) => html`<text x=${across(value)} y=${SIZE.height - 7} text-anchor=${across(value) > SIZE.width - 30 ? "end" : "middle"}>${x.format(value)}</text>`)}
        ${series.map(line)}
        ${cursor !== null && html`<path class="now" d="M${across(cursor)} ${SIZE.top}V${SIZE.height - SIZE.bottom}" />`}
      </svg>
      <p class="symbols">${series.map(({ label }, index) => label && html`<span class="series-${index}"><i></i>${label}</span>`)}</p>
    </figure>`;
}
