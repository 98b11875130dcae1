/** A variable's own table, or its factors. */

import { h, html } from "ui";
import { jointStates, titleOf } from "#format";
import { network, variables } from "#state/work";
import { useMore } from "#widgets/controls";
import { NumberTable } from "#widgets/table";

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
