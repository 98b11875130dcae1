/** The frame and the controls that the four continuous labs share. */
import { h, html } from "ui";
import { classes } from "#format";
import { Toolbar } from "#page/workspace";
import { Status } from "#widgets/status";

/**
 * A toolbar over a strip of `sliders`, the board and any `player`, with the inspector at the `side`.
 * `of` is the answer that the board is waiting for.
 * @param {{title: string, page: import("#page/linked").Linked, tools: unknown, sliders: unknown, board: unknown,
 *   player?: unknown, side: unknown, of: import("#page/following").Following<any>}} props
 */
export const Bench = ({ title, page, tools, sliders, board, player, side, of }) => html`
  ${h(Toolbar, { title, page, tools })}
  <div class="workspace">
    <div class="figure bench">
      ${sliders && html`<div class="strip">${sliders}</div>`}
      <div class="board"><div class="bench-status">${h(Status, { of })}</div>${board}</div>
      ${player}
    </div>
    ${side}
  </div>`;

/** A number that opens its working. @param {string} label @param {string} value @param {() => void} onClick */
export const readout = (label, value, onClick, look = "") =>
  html`<button type="button" class=${classes("readout", look)} onClick=${onClick}>${label} <b>${value}</b></button>`;

/** The index of the value nearest to one that is wanted. @param {number[]} values @param {number} wanted */
export function nearest(values, wanted) {
  const gaps = values.map((value) => Math.abs(value - wanted));
  return gaps.indexOf(Math.min(...gaps));
}
