/** A table of numbers. */
import { html } from "ui";
import { classes, figure } from "#format";
import { useMore } from "#widgets/controls";

/** With `onCell`, each number is a button.
 * @param {{table: Table, lit?: number[], figures?: number, onCell?: (row: number, column: number) => void}} props */
export function NumberTable({ table, lit = [], figures = 4, onCell }) {
  const { shown, button } = useMore(table.rows, 36);
  return html`
    <div class="scroller" role="group" tabindex="0" aria-label=${table.title}>
      <table>
        <caption>${table.title}</caption>
        <thead>
          <tr>
            ${table.keys.map((key) => html`<th scope="col" class="key">${key}</th>`)}
            ${table.columns.map((column) => html`<th scope="col">${column}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${shown.map(
            (row) => html`
              <tr class=${classes(lit.includes(row.index) && "used")}>
                ${row.states.map((state) => html`<td class="key">${state}</td>`)}
                ${row.cells.map((cell, column) => html`<td>${onCell ? html`<button type="button" class="link" onClick=${() => onCell(row.index, column)}>${figure(cell, figures)}</button>` : figure(cell, figures)}</td>`)}
              </tr>`,
          )}
        </tbody>
      </table>
    </div>
    ${button}
    ${table.rows.length < table.total && html`<p class="aside">${table.rows.length} of its ${table.total.toLocaleString("en")} rows.</p>`}`;
}
