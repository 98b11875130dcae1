/** A table of numbers to type or paste into, with every row labelled. A long one is shown a page at a time. */

import { html, useRef, useSignal } from "ui";
import { completed, faultIn, parseBlock, parseCell, showCell, total } from "#editor/cells";
import { classes, jointStates, titleOf } from "#format";
import { refuse } from "#state/view";

/** @typedef {{currentTarget: HTMLInputElement}} Typed */

/**
 * `keys` label the rows, and `columns` the entries of each. If `turned`, rows are drawn as columns, as in a link matrix.
 * @param {{title: string, keys: Variable[], columns: string[], rows: Cell[][], distribution: boolean, turned: boolean,
 *   onChange: (rows: Cell[][], continuing: boolean) => void}} props
 */
export function TableEditor({ title, keys, columns, rows, distribution, turned, onChange }) {
  const typing = useSignal({ at: "", text: "", from: rows });
  const chosen = useRef(new Set());
  const start = useSignal(0);
  const table = useRef(/** @type {HTMLElement | null} */ (null));
  const size = turned ? 16 : 32;
  const first = Math.min(start.value, Math.floor((rows.length - 1) / size) * size);
  const shown = Array.from({ length: Math.min(size, rows.length - first) }, (_, index) => first + index);
  const given = (/** @type {number} */ row) =>
    jointStates(keys, row)
      .map((state, index) => `${titleOf(keys[index])} = ${state}`)
      .join(", ");

  /** The last entry of a row makes up the rest, unless it was chosen and there are others to adjust.
   * @param {[number, number, Cell][]} entries @param {boolean} continuing @param {Cell[][]} from */
  const put = (entries, continuing, from = rows) => {
    const next = [...rows];
    for (const [row, its] of Map.groupBy(entries, ([row]) => row)) {
      const cells = its.reduce((now, [, column, cell]) => now.with(column, cell), from[row]);
      const ending = () => JSON.stringify([title, row, columns, cells.at(-1)]);
      const isLast = its.some(([, column]) => column === columns.length - 1);
      if (isLast && columns.length > 2) chosen.current.add(ending());
      next[row] = distribution && !isLast && !chosen.current.has(ending()) ? completed(cells) : cells;
    }
    onChange(next, continuing);
  };

  /** @param {number} row @param {number} column @param {ClipboardEvent} event */
  const paste = (row, column, event) => {
    const block = parseBlock(event.clipboardData?.getData("text") ?? "");
    if (block.flat().length < 2) return;
    event.preventDefault();
    const entries = block.flatMap((line, down) =>
      line.map(
        (cell, across) =>
          /** @type {[number, number, Cell]} */ (
            turned ? [row + across, column + down, cell] : [row + down, column + across, cell]
          ),
      ),
    );
    const text = block.flat().find((cell) => typeof cell === "string");
    if (text)
      return refuse(`Nothing was pasted, because “${text}” is not a number. Copy the numbers without their labels.`);
    if (entries.some(([r, c]) => r >= rows.length || c >= columns.length)) {
      return refuse(
        `Nothing was pasted, because a block of ${block.length} by ${block[0].length} does not fit there. Is the table the other way round?`,
      );
    }
    typing.value = { ...typing.value, at: "" };
    put(entries, false);
  };

  /** Enter and the up and down arrows move as in a spreadsheet. @param {number} row @param {number} column @param {KeyboardEvent} event */
  const move = (row, column, event) => {
    const by = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
    const next = by && table.current?.querySelector(`[data-at="${turned ? [row, column + by] : [row + by, column]}"]`);
    if (!(next instanceof HTMLElement)) return;
    event.preventDefault();
    next.focus();
  };

  /** @param {number} row @param {number} column */
  const cell = (row, column) => {
    const at = String([row, column]);
    const type = (/** @type {Typed} */ { currentTarget: { value } }) => {
      const continuing = typing.value.at === at;
      const from = continuing ? typing.value.from : rows;
      put([[row, column, parseCell(value)]], continuing, from);
      typing.value = { at, text: value, from };
    };
    return html`
      <td><input data-at=${at} autocomplete="off" value=${typing.value.at === at ? typing.value.text : showCell(rows[row][column])}
        aria-label=${[columns[column], given(row)].filter(Boolean).join(distribution ? " given " : " for ")}
        aria-invalid=${Boolean(faultIn(rows[row], distribution))} onInput=${type}
        onBlur=${() => (typing.value = { ...typing.value, at: "" })} onFocus=${(/** @type {Typed} */ event) => event.currentTarget.select()}
        onPaste=${paste.bind(null, row, column)} onKeyDown=${move.bind(null, row, column)} /></td>`;
  };

  /** @param {number} row */
  const sum = (row) => {
    const [fault, found] = [faultIn(rows[row], true), total(rows[row])];
    const rescaled = !fault && Math.abs(found - 1) > 1e-9;
    return html`<td class=${classes("sum", fault && "bad")} title=${fault || (rescaled ? "It will be rescaled to 1." : undefined)}>${Number.isNaN(found) ? "unfinished" : showCell(Number(found.toFixed(6)))}</td>`;
  };

  const body = turned
    ? html`
      ${keys.map((key, index) => html`<tr><th scope="row">${titleOf(key)}</th>${shown.map((row) => html`<th scope="col">${jointStates(keys, row)[index]}</th>`)}</tr>`)}
      ${columns.map((column, index) => html`<tr><th scope="row">${column}</th>${shown.map((row) => cell(row, index))}</tr>`)}
      <tr><th scope="row">Sum</th>${shown.map(sum)}</tr>`
    : html`
      <tr>${[...keys.map(titleOf), ...columns, ...(distribution ? ["Sum"] : [])].map((label) => html`<th scope="col">${label}</th>`)}</tr>
      ${shown.map((row) => html`<tr>${jointStates(keys, row).map((state) => html`<th scope="row">${state}</th>`)}${columns.map((_, index) => cell(row, index))}${distribution && sum(row)}</tr>`)}`;

  return html`
    <div class="scroller entries-editor" ref=${table}><table aria-label=${title}><tbody>${body}</tbody></table></div>
    ${
      rows.length > size &&
      html`
      <p class="pages">
        <label>Rows from <input type="number" min="1" max=${rows.length} value=${first + 1}
          onChange=${(/** @type {Typed} */ event) => (start.value = Math.max(0, Math.trunc(event.currentTarget.valueAsNumber - 1) || 0))} /></label>
        of ${rows.length.toLocaleString("en")}
        ${first + size < rows.length && html`<button type="button" class="link" onClick=${() => (start.value = first + size)}>Next rows</button>`}
      </p>`
    }`;
}
