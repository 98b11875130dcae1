/** Each column's states, counts and missing values, and the choice of what to do with it. */

import { h, html } from "ui";
import { classes } from "#format";
import { Select, useMore } from "#widgets/controls";
import { amount, counted } from "#widgets/numbers";

/** @typedef {{value: DataSource, onChange: (value: DataSource) => void}} Choosing */

const WARNINGS = {
  states: "",
  numbers: "Continuous numbers",
  identifiers: "Identifiers",
  many: "Too many states",
  empty: "No values",
};

/** @param {{notes: string[]}} props */
export const Notes = ({ notes }) =>
  notes.length > 0 && html`<ul class="data-notes">${notes.map((note) => html`<li>${note}</li>`)}</ul>`;

/** @param {Choosing & {found: DataPreview, stale: boolean}} props */
export function Preview({ found, stale, ...choosing }) {
  const { shown, button } = useMore(found.columns, 36);
  const used = found.columns.filter((column) => column.used);
  const what = found.joint ? "A joint probability table" : counted(found.total, "case");
  return html`
    <div class=${classes("data-preview", found.columns.length <= 4 && "narrow", stale && "stale")}>
      <h2>${what} of ${counted(used.length, "variable")}</h2>
      ${h(Notes, { notes: found.notes })}
      <ul class="data-columns">${shown.map((column) => h(Column, { key: column.name, column, total: found.total, ...choosing }))}</ul>
      ${button}
      ${used.length > 0 && h(FirstRows, { found, used })}
    </div>`;
}

/** @param {Choosing & {column: DataColumn, total: number}} props */
function Column({ column, total, value, onChange }) {
  const { name, kind, used, states, counts, missing } = column;
  const { shown, button } = useMore(states, 6);
  /** @param {"leave_out" | "keep" | number} use */
  const choose = (use) => {
    const among = (/** @type {"leave_out" | "keep"} */ list) => [
      ...(value[list] ?? []).filter((other) => other !== name),
      ...(use === list ? [name] : []),
    ];
    const bins = [
      ...Object.entries(value.bins ?? {}).filter(([other]) => other !== name),
      ...(typeof use === "number" ? [[name, use]] : []),
    ];
    onChange({ ...value, leave_out: among("leave_out"), keep: among("keep"), bins: Object.fromEntries(bins) });
  };
  const usable = kind !== "empty" && (column.numeric || column.distinct <= 200);
  const toggle = () => choose(used ? "leave_out" : (column.bins ?? (column.distinct > 200 ? 3 : "keep")));
  const choices = [
    { value: 0, label: `All ${amount(column.distinct)} values`, disabled: column.distinct > 200 },
    ...[2, 3, 4, 5, 6, 8, 10].map((count) => ({ value: count, label: `${count} bins` })),
  ];
  const binning = {
    label: `Bins for ${name}`,
    choices,
    value: column.bins ?? 0,
    onChange: (/** @type {string} */ count) => choose(Number(count) || "keep"),
  };
  const bar = (/** @type {unknown} */ label, /** @type {number} */ count) =>
    html`<li><span>${label}</span><span style="--share:${(100 * count) / total}%" /><b>${amount(count)}</b></li>`;
  return html`
    <li class=${classes("data-card", !used && "unused")}>
      <label><input type="checkbox" checked=${used} disabled=${!usable} onChange=${toggle} /><b>${name}</b></label>
      ${WARNINGS[kind] && html`<p class="warning">${WARNINGS[kind]}${kind !== "empty" && ` (${amount(column.distinct)})`}</p>`}
      ${used && column.numeric && column.distinct > 3 && h(Select, binning)}
      <ul class="data-bars">
        ${shown.map((state, index) => bar(state, counts[index]))}
        ${missing > 0 && bar(html`<i>missing</i>`, missing)}
      </ul>
      ${used && button}
    </li>`;
}

/** @param {{found: DataPreview, used: DataColumn[]}} props */
function FirstRows({ found: { first, weights, rows, joint }, used }) {
  const weighed = joint || weights.some((weight) => weight !== 1);
  const what = counted(first.length, weighed ? "joint state" : "case");
  return html`
    <div class="scroller data-card data-rows" role="group" tabindex="0" aria-label="The first rows">
      <table>
        <caption>The ${first.length < rows ? "first " : ""}${what}, as read</caption>
        <thead><tr>${used.map(({ name }) => html`<th scope="col" class="key">${name}</th>`)}${weighed && html`<th scope="col">${joint ? "Probability" : "Cases"}</th>`}</tr></thead>
        <tbody>${first.map((row, at) => html`<tr>${row.map((cell) => html`<td class="key">${cell ?? html`<i>missing</i>`}</td>`)}${weighed && html`<td>${amount(weights[at])}</td>`}</tr>`)}</tbody>
      </table>
    </div>`;
}
