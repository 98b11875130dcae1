/** The frame and the controls that the four continuous labs share. */
import { h, html } from "ui";
import { classes } from "#format";
import { SideButton } from "#page/side";
import { IconButton } from "#widgets/controls";
import { Status } from "#widgets/status";

/**
 * A toolbar over a strip of `sliders`, the board and any `player`, with the inspector at the `side`.
 * `of` is the answer that the board is waiting for.
 * @param {{title: string, tools: unknown, sliders: unknown, board: unknown, player?: unknown, side: unknown,
 *   of: import("#page/following").Following<any>}} props
 */
export const Bench = ({ title, tools, sliders, board, player, side, of }) => html`
  <div class="toolbar bench-tools"><h1 class="unseen">${title}</h1>${tools}<${SideButton} /></div>
  <div class="workspace">
    <div class="figure bench">
      ${sliders && html`<div class="strip">${sliders}</div>`}
      <div class="board"><div class="bench-status">${h(Status, { of })}</div>${board}</div>
      ${player}
    </div>
    ${side}
  </div>`;

/** @param {{page: import("#page/linked").Linked}} props */
export const Undo = ({ page }) => [
  h(IconButton, { icon: "undo", label: "Undo", disabled: !page.canUndo.value, onClick: page.undo }),
  h(IconButton, { icon: "redo", label: "Redo", disabled: !page.canRedo.value, onClick: page.redo }),
];

/** A number that opens its working. @param {string} label @param {string} value @param {() => void} onClick */
export const readout = (label, value, onClick, look = "") =>
  html`<button type="button" class=${classes("readout", look)} onClick=${onClick}>${label} <b>${value}</b></button>`;

/** For a menu or a row of buttons. @param {Record<string, string>} labels */
export const choicesOf = (labels) => Object.entries(labels).map(([value, label]) => ({ value, label }));

/** The index of the value nearest to one that is wanted. @param {number[]} values @param {number} wanted */
export function nearest(values, wanted) {
  const gaps = values.map((value) => Math.abs(value - wanted));
  return gaps.indexOf(Math.min(...gaps));
}
