/** Axes that fill the room they are given, and the marks to draw on them. */
import { html, useLayoutEffect, useMemo, useRef, useSignal } from "ui";
import { brief } from "#widgets/numbers";

/**
 * @typedef {{from: number, to: number, log?: boolean, whole?: boolean, label?: string, format?: (value: number) => string}} Axis
 * @typedef {{x: (value: number) => number, y: (value: number) => number, at: (event: MouseEvent) => Point,
 *   left: number, right: number, top: number, bottom: number}} Scales
 *   `x` and `y` turn values into pixels, and `at` a pointer's place into values.
 */

/** @param {Axis} axis @param {number} start @param {number} end */
function scale({ from, to, log }, start, end) {
  const [bend, unbend] = log
    ? [(/** @type {number} */ value) => Math.log(Math.max(value, 1e-300)), Math.exp]
    : [Number, Number];
  const [low, span] = [bend(from), bend(to) - bend(from) || 1];
  const within = (/** @type {number} */ share, margin = 0) => Math.min(Math.max(share, -margin), 1 + margin);
  return {
    place: (/** @type {number} */ value) => start + (end - start) * within((bend(value) - low) / span, 20),
    value: (/** @type {number} */ pixel) => unbend(low + span * within((pixel - start) / (end - start))),
  };
}

/** About this many round values along an axis. @param {Axis} axis @param {number} count */
function ticks({ from, to, log, whole }, count) {
  const [low, high] = log ? [from, to].map(Math.log10) : [from, to];
  const rough = Math.max((high - low) / Math.max(count, 2), log || whole ? 1 : 1e-300);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((each) => each * unit >= rough * 0.999) ?? 10);
  const first = Math.ceil(low / step - 1e-9);
  const length = high > low ? Math.floor(high / step + 1e-9) - first + 1 : 0;
  return Array.from({ length }, (_, index) => (first + index) * step).map((value) => (log ? 10 ** value : value));
}

/** The size of an element, which is 0 by 0 until it has been laid out. */
export function useSize() {
  const [ref, size] = [useRef(/** @type {HTMLElement | null} */ (null)), useSignal({ width: 0, height: 0 })];
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => (size.value = contentRect));
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return { ref, width: size.value.width, height: size.value.height };
}

/** The scales, and the axes drawn. @param {Axis} x @param {Axis} y @param {ReturnType<typeof useSize> & {em: number}} room */
function framed(x, y, { ref, width, height, em }) {
  const [left, right] = [em * (y.label ? 4.3 : 3.3), width - 0.8 * em];
  const [top, bottom] = [0.6 * em, height - em * (x.label ? 2.7 : 1.6)];
  const [across, up] = [scale(x, left, right), scale(y, bottom, top)];
  /** @param {MouseEvent} event */
  const at = ({ clientX, clientY }) => {
    const corner = ref.current?.getBoundingClientRect() ?? { x: 0, y: 0 };
    return { x: across.value(clientX - corner.x), y: up.value(clientY - corner.y) };
  };
  const word = (/** @type {Axis} */ { format }, /** @type {number} */ value) => format?.(value) ?? brief(value);
  const axes = html`
    <g class="axes" aria-hidden="true">
      ${ticks(y, (bottom - top) / (2 * em)).map((value) => html`<path d="M${left} ${up.place(value)}H${right}" /><text x=${left - 6} y=${up.place(value)} dy="0.35em" text-anchor="end">${word(y, value)}</text>`)}
      ${ticks(x, (right - left) / (4.5 * em)).map((value) => html`<text x=${across.place(value)} y=${bottom + 1.2 * em} text-anchor=${across.place(value) > right - em ? "end" : "middle"}>${word(x, value)}</text>`)}
      ${x.label && html`<text x=${(left + right) / 2} y=${height - 0.3 * em} text-anchor="middle">${x.label}</text>`}
      ${y.label && html`<text transform="translate(${0.9 * em} ${(top + bottom) / 2}) rotate(-90)" text-anchor="middle">${y.label}</text>`}
    </g>`;
  return { axes, scales: { x: across.place, y: up.place, at, left, right, top, bottom } };
}

/** How far a finger goes sideways before it is dragging, and not about to scroll the page. */
const SWIPE = 12;

/** The listeners for a press and its drag. A finger is heard only once it has tapped or swiped.
 * @param {(event: PointerEvent) => void} heard */
function usePointing(heard) {
  const undecided = useRef(/** @type {number | null} */ (null));
  /** @param {PointerEvent} event */
  const onPointerMove = (event) => {
    if (Math.abs(event.x - (undecided.current ?? event.x)) > SWIPE) undecided.current = null;
    if (event.buttons === 1 && undecided.current === null) heard(event);
  };
  return {
    onPointerMove,
    onPointerDown(/** @type {PointerEvent} */ event) {
      undecided.current = event.pointerType === "touch" ? event.x : null;
      onPointerMove(event);
    },
    onPointerUp: (/** @type {PointerEvent} */ event) => undecided.current !== null && heard(event),
  };
}

let charts = 0;

/**
 * `onPoint` hears a press on the axes and its drag. A chart is a picture unless something in it is `operable`.
 * @param {{title: string, x: Axis, y: Axis, draw: (scales: Scales) => unknown, legend?: {label: string, look: string}[],
 *   onPoint?: (point: Point) => void, operable?: boolean, untitled?: boolean}} props
 */
export function Chart({ title, x, y, draw, legend = [], onPoint, operable = false, untitled = false }) {
  const { ref, width, height } = useSize();
  const clip = useMemo(() => `chart-${charts++}`, []);
  const em = useMemo(() => Number.parseFloat(getComputedStyle(document.documentElement).fontSize), [width]);
  const shape = JSON.stringify([x, y, width, height]);
  const { scales, axes } = useMemo(() => framed(x, y, { ref, width, height, em }), [shape, x.format, y.format]);
  const { left, right, top, bottom, at } = scales;
  const pointing = usePointing((event) => onPoint?.(at(event)));
  const drawn = right > left && bottom > top;
  return html`
    <figure class="chart">
      <figcaption class=${untitled && "unseen"}>${title}</figcaption>
      <div class="area" ref=${ref}>
        ${
          drawn &&
          html`
            <svg width=${width} height=${height} role=${operable ? "group" : "img"} aria-label=${title}
              class=${onPoint && "pointed"} ...${pointing}>
              ${axes}
              <clipPath id=${clip}><rect x=${left - 1} y=${top - 2} width=${right - left + 2} height=${bottom - top + 4} /></clipPath>
              <g clip-path="url(#${clip})">${draw(scales)}</g>
            </svg>`
        }
      </div>
      ${legend.length > 0 && html`<p class="symbols">${legend.map(({ label, look }) => html`<span><i class=${look}></i>${label}</span>`)}</p>`}
    </figure>`;
}

const tenths = (/** @type {number} */ pixels) => Math.round(10 * pixels) / 10;

/** @param {Scales} scales @param {number[]} xs @param {number[]} ys */
const points = ({ x, y }, xs, ys) => xs.map((at, index) => `${tenths(x(at))},${tenths(y(ys[index]))}`);

/** @param {Scales} scales @param {number[]} xs @param {number[]} ys */
export const line = (scales, xs, ys, look = "") =>
  html`<polyline class="line ${look}" points=${points(scales, xs, ys).join(" ")} />`;

/** @param {Scales} scales @param {number[]} xs @param {number[]} lows @param {number[]} highs */
export const band = (scales, xs, lows, highs, look = "") =>
  html`<polygon class="band ${look}" points=${[...points(scales, xs, highs), ...points(scales, xs, lows).reverse()].join(" ")} />`;

/** @param {Scales} scales @param {number[]} xs @param {number[]} ys */
export const dots = ({ x, y }, xs, ys, look = "", radius = 4) =>
  xs.map((at, index) => html`<circle class="dot ${look}" cx=${x(at)} cy=${y(ys[index])} r=${radius} />`);

/** A line right across at a value of y. @param {Scales} scales @param {number} value */
export const level = ({ y, left, right }, value, look = "") =>
  html`<path class="line thin ${look}" d="M${left} ${y(value)}H${right}" />`;

/** A line from top to bottom at a value of x. @param {Scales} scales @param {number} value */
export const upright = ({ x, top, bottom }, value, look = "") =>
  html`<path class="line thin ${look}" d="M${x(value)} ${top}V${bottom}" />`;

/** A heat map on an even grid. `rows[j][i]`, from 0 to 1, is the shade at `xs[i]` and `ys[j]`.
 * @param {Scales} scales @param {number[]} xs @param {number[]} ys @param {number[][]} rows */
export function shades({ x, y }, xs, ys, rows) {
  const [width, height] = [x(xs[1]) - x(xs[0]), y(ys[0]) - y(ys[1])];
  const cell = (/** @type {number} */ shade, /** @type {number} */ i, /** @type {number} */ j) =>
    html`<rect x=${x(xs[i]) - width / 2} y=${y(ys[j]) - height / 2} width=${width + 0.5} height=${height + 0.5} style="--shade:${Math.round(100 * shade)}%" />`;
  return html`<g class="shades">${rows.map((row, j) => row.map((shade, i) => cell(shade, i, j)))}</g>`;
}
