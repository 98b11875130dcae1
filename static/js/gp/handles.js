/** The points and the query point on a chart, moved by pointer or keyboard. */

import { batch, h, html, useMemo } from "ui";
import { classes } from "#format";
import { snapped } from "#gp/lab";
import { upright } from "#widgets/chart";
import { brief } from "#widgets/numbers";

/** @typedef {import("#gp/lab").Lab} Lab @typedef {import("#widgets/chart").Scales} Scales */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** A finger needs more to aim at than a mouse does. */
const COARSE = matchMedia("(pointer: coarse)").matches;

/** A press that strays by fewer pixels is a click. */
const SLACK = 3;

/** Whether the last single click added a point, which the second half of a double click must not remove. */
let added = false;

export const HOW = COARSE
  ? "tap adds a point, drag moves it"
  : "click adds a point, drag moves it, double-click removes it";

const KEYS = "Arrow keys move it, Enter goes to the next point, and Delete removes it.";

/** @param {Lab} lab @param {Point} point */
const pairAt = ({ axes }, { x, y }) => [snapped(x, axes.value.x), snapped(y, axes.value.y)];

/** @param {number | null} index */
const focusPoint = (index) =>
  requestAnimationFrame(() =>
    /** @type {SVGElement | null} */ (document.querySelector(`[data-point="${index}"]`))?.focus(),
  );

/** @param {Lab} lab @param {Point} point */
export function addPoint(lab, point) {
  batch(() => {
    lab.edit((pairs) => [...pairs, pairAt(lab, point)]);
    lab.chosen.value = lab.points.value.x.length - 1;
  });
  focusPoint(lab.chosen.value);
}

/** @param {Lab} lab @param {number} index */
export function removePoint(lab, index) {
  batch(() => {
    lab.edit((pairs) => pairs.filter((_, each) => each !== index));
    lab.chosen.value = lab.points.value.x.length ? Math.max(index - 1, 0) : null;
  });
}

/**
 * The listeners of something at `place` that can be moved. It keeps its offset from the pointer that holds it.
 * @param {Lab} lab @param {Scales} scales @param {Point} place @param {(to: Point) => void} move
 * @param {Record<string, (event: KeyboardEvent) => void>} keys
 */
function movable(lab, scales, place, move, keys = {}) {
  return {
    onPointerDown(/** @type {PointerEvent & {currentTarget: SVGElement}} */ event) {
      if (event.button) return;
      const [handle, grip] = [event.currentTarget, scales.at(event)];
      handle.setPointerCapture(event.pointerId);
      handle.focus();
      handle.onpointermove = (moved) => {
        const now = scales.at(moved);
        if (!lab.dragging.value && Math.hypot(moved.x - event.x, moved.y - event.y) < SLACK) return;
        batch(() => {
          move({ x: place.x + now.x - grip.x, y: place.y + now.y - grip.y });
          lab.dragging.value = true;
        });
      };
      handle.addEventListener(
        "lostpointercapture",
        () => ([handle.onpointermove, lab.dragging.value] = [null, false]),
        { once: true },
      );
    },
    ontouchstart: (/** @type {Event} */ event) => event.preventDefault(),
    onKeyDown(/** @type {KeyboardEvent} */ event) {
      const [arrow, { x, y }, share] = [ARROWS[event.key], lab.axes.value, event.shiftKey ? 0.1 : 0.01];
      if (event.altKey || event.metaKey || !(arrow || keys[event.key])) return;
      event.preventDefault();
      event.stopPropagation();
      if (!arrow) return keys[event.key](event);
      move({ x: place.x + arrow[0] * share * (x.to - x.from), y: place.y + arrow[1] * share * (y.to - y.from) });
    },
  };
}

/**
 * It is drawn again only when one of its props changes, so that a drag does not touch the other points.
 * @param {{lab: Lab, scales: Scales, x: number, y: number, index: number, count: number, look: string,
 *   chosen: boolean, stop: boolean}} props
 */
function Handle(props) {
  const { lab, scales, x, y, index, count, look, chosen, stop } = props;
  return useMemo(() => {
    const radius = Math.min(5.5, Math.max(1.6, 30 / Math.sqrt(count)));
    const move = (/** @type {Point} */ to) => lab.edit((pairs) => pairs.with(index, pairAt(lab, to)), lab.page.adjust);
    const remove = () => {
      removePoint(lab, index);
      focusPoint(lab.chosen.value);
    };
    const next = (/** @type {KeyboardEvent} */ { shiftKey }) =>
      focusPoint((index + count + (shiftKey ? -1 : 1)) % count);
    return html`
      <g class=${classes("handle", chosen && "chosen")} data-point=${index} role="button" tabindex=${stop ? 0 : -1}
        aria-label="Point ${index + 1} of ${count}: x = ${x}, y = ${y}" aria-description=${KEYS}
        transform="translate(${scales.x(x)} ${scales.y(y)})" onfocus=${() => (lab.chosen.value = index)}
        onClick=${(/** @type {MouseEvent} */ { detail }) => (added &&= detail > 1)} ondblclick=${() => added || remove()}
        ...${movable(lab, scales, { x, y }, move, { Delete: remove, Backspace: remove, Enter: next })}>
        <circle class="reach" r=${(COARSE ? 4 : 2.3) * radius} /><circle class=${classes("dot", look, radius < 3 && "crowded")} r=${radius} />
      </g>`;
  }, Object.values(props));
}

/** The points are one stop for the Tab key. A click beside them adds one.
 * @param {{lab: Lab, scales: Scales, lookOf?: (index: number) => string}} props */
export function Points({ lab, scales, lookOf = () => "now" }) {
  const [{ x: xs, y: ys }, chosen] = [lab.points.value, lab.chosen.value];
  const [count, stop] = [xs.length, Math.min(chosen ?? 0, xs.length - 1)];
  const handle = (/** @type {number} */ x, /** @type {number} */ index) =>
    h(Handle, {
      lab,
      scales,
      x,
      y: ys[index],
      index,
      count,
      look: lookOf(index),
      chosen: index === chosen,
      stop: index === stop,
    });
  const add = (/** @type {MouseEvent} */ event) => {
    added = true;
    addPoint(lab, scales.at(event));
  };
  const { left, right, top, bottom } = scales;
  return html`
    <rect class="ground" x=${left} y=${top} width=${right - left} height=${bottom - top}
      onClick=${add} />
    ${xs.map(handle)}`;
}

/** @param {Lab} lab @param {Scales} scales */
export function queryHandle(lab, scales) {
  const [at, { x }] = [lab.at.value, lab.axes.value];
  const move = (/** @type {Point} */ to) => lab.page.adjust({ at: snapped(to.x, x) });
  const label = `x* = ${brief(at, 6)}`;
  const width = 0.5 * label.length + 1.2;
  const middle = Math.min(Math.max(scales.x(at), scales.left + 7 * width), scales.right - 7 * width);
  return html`
    ${upright(scales, at, "finding dashed")}
    <g class="handle query finding" role="slider" tabindex="0" aria-label="Query point" aria-valuenow=${at} aria-valuemin=${x.from}
      aria-valuemax=${x.to} transform="translate(${middle} ${scales.top})" ...${movable(lab, scales, { x: at, y: 0 }, move)}>
      <rect x="${-width / 2}em" width="${width}em" height="1.75em" rx="0.87em" />
      <text y="1.45em" text-anchor="middle">${label}</text>
    </g>`;
}
