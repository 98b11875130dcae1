/** Tables of numbers: those in a working, and a variable's own. */

import { h, html } from "ui";
import { classes, figure, jointStates, titleOf } from "#format";
import { network, variables } from "#state/work";
import { useMore } from "#widgets/controls";

/** @param {{table: Table, lit?: number[], figures?: number}} props */
export function NumberTable({ table, lit = [], figures = 4 }) {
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
                ${row.cells.map((cell) => html`<td>${figure(cell, figures)}</td>`)}
              </tr>`,
          )}
        </tbody>
      </table>
    </div>
    ${button}
    ${table.rows.length < table.total && html`<p class="aside">${table.rows.length} of its ${table.total.toLocaleString("en")} rows.</p>`}`;
}

/** @param {{variable: Variable}} props */
export function VariableTable({ variable }) {
  if (!variable.table) return h(Factors, { variable });
  const parents = variable.parents.flatMap((name) => variables.value.get(name) ?? []);
  const [title, keys] = [titleOf(variable), parents.map(titleOf)];
  const rows = rowsOf(parents, variable.table);
  const caption = keys.length ? `P(${title} | ${keys.join(", ")})` : `P(${title})`;
  const table = { title: caption, keys, columns: variable.states, rows, total: rows.length };
  return html`
    <p class="meaning">
      ${
        keys.length
          ? `Each row is the probability of ${title}'s states for one combination of its parents' states, and sums to 1.`
          : `${title} has no parents, so its table is its prior.`
      }
    </p>
    ${h(NumberTable, { key: variable.name, table, figures: 7 })}`;
}

/** The factors of a Markov field that hold a variable. @param {{variable: Variable}} props */
function Factors({ variable }) {
  const { shown, button } = useMore(
    network.value.factors?.filter(({ scope }) => scope.includes(variable.name)) ?? [],
    8,
  );
  const tables = shown.map(({ scope, values }) => {
    const members = scope.flatMap((name) => variables.value.get(name) ?? []);
    const title = `${scope.length > 1 ? "ψ" : "φ"}(${members.map(titleOf).join(", ")})`;
    return {
      title,
      keys: members.map(titleOf),
      columns: ["weight"],
      rows: rowsOf(
        members,
        values.map((value) => [value]),
      ),
      total: values.length,
    };
  });
  return html`
    <p class="meaning">
      A Markov field has factors instead of tables. Each gives a weight to the joint states of a few variables, and the
      probability of a whole assignment is proportional to the product of its weights.
    </p>
    ${tables.map((table) => h(NumberTable, { table, figures: 7 }))}${button}`;
}

/** A row's states are only worked out if it is shown. @param {Variable[]} keys @param {Cell[][]} table @returns {Row[]} */
const rowsOf = (keys, table) =>
  table.map((values, index) => ({
    index,
    get states() {
      return jointStates(keys, index);
    },
    cells: values.map((value) => ({ value: typeof value === "number" ? value : Number.NaN })),
  }));
