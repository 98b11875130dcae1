/** The learned tables, with the count behind each entry, and EM's climb. */

import { h, html } from "ui";
import { Notes } from "#data/preview";
import { arcs, fit, inspect, links, move, page, structure, working } from "#data/state";
import { classes, jointStates } from "#format";
import { graphOf, Sketch } from "#graph/sketch";
import { Segmented, useMore } from "#widgets/controls";
import { amount, brief, counted } from "#widgets/numbers";
import { Plot } from "#widgets/plot";
import { Slider } from "#widgets/slider";
import { Status } from "#widgets/status";

const MOST_DRAWN = 12;

/** @param {DataTable} table */
const nameOf = ({ title, parents }) =>
  `P(${title}${parents.length ? ` | ${parents.map((each) => each.title).join(", ")}` : ""})`;

/** @param {DataTable} table @param {number} row @param {number} column */
function entry(table, row, column) {
  const subject = `${table.subject}:${row}`;
  const given = jointStates(table.parents, row).map((state, at) => `${table.parents[at].title} = ${state}`);
  const [value, count] = [brief(table.table[row][column]), amount(table.counts[row][column])];
  const behind = table.unseen.includes(row) ? "never seen" : `${count} of ${amount(table.totals[row])}`;
  return html`
    <td class=${classes(subject === working.subject.value && "used", table.unseen.includes(row) && "never")}>
      <button type="button" onClick=${() => inspect(subject)}
        aria-label="P(${table.title} = ${table.states[column]}${given.length ? ` | ${given.join(", ")}` : ""}) = ${value}, ${behind}">
        <b>${value}</b> <small>${behind}</small>
      </button>
    </td>`;
}

/** A link matrix is `turned`: it has a row for each state of the child. @param {{table: DataTable, turned: boolean}} props */
function Counted({ table, turned }) {
  const { parents, states } = table;
  const rows = table.table.map((_, row) => jointStates(parents, row));
  const [keys, down, across] = turned
    ? [[table.title], states.map((state) => [state]), rows.map(([state]) => `${parents[0].title} = ${state}`)]
    : [parents.map((each) => each.title), rows, states];
  const { shown, button } = useMore(down, 16);
  return html`
    <div class="scroller data-card" role="group" tabindex="0" aria-label=${nameOf(table)}>
      <table>
        <caption>${nameOf(table)}</caption>
        <thead><tr>${keys.map((key) => html`<th scope="col" class="key">${key}</th>`)}${across.map((state) => html`<th scope="col">${state}</th>`)}</tr></thead>
        <tbody>
          ${shown.map((labels, i) => html`<tr>${labels.map((label) => html`<th scope="row" class="key">${label}</th>`)}${across.map((_, j) => (turned ? entry(table, j, i) : entry(table, i, j)))}</tr>`)}
        </tbody>
      </table>
      ${button}
    </div>`;
}

/** @param {{tables: DataTable[], turned?: boolean}} props */
function Tables({ tables, turned = false }) {
  const { shown, button } = useMore(tables, 24);
  return html`<div class=${classes("data-tables", turned && "paired")}>${shown.map((table) => h(Counted, { key: table.subject, table, turned }))}</div><div>${button}</div>`;
}

/** @param {{found: DataFit}} props */
function Climb({ found: { log_likelihood, objective, status } }) {
  const xs = objective.map((_, iteration) => iteration);
  const padded = objective[0] !== log_likelihood[0];
  const series = [
    { label: padded ? "log-likelihood" : "", xs, ys: log_likelihood },
    ...(padded ? [{ label: "with the pseudo-counts: what EM raises", xs, ys: objective }] : []),
  ];
  const [low, high] = [Math.min, Math.max].map((end) => end(...log_likelihood, ...objective));
  const margin = Math.max((high - low) / 20, 0.01);
  return h(Plot, {
    title: `EM ${status === "converged" ? "settled" : "was stopped"} after ${counted(xs.length - 1, "iteration")}, at ${brief(log_likelihood[xs.length - 1], 6)}`,
    x: { from: 0, to: xs.length - 1, whole: true, label: "iteration" },
    y: { from: low - margin, to: high + margin, label: "ln P(data)", format: (value) => brief(value, 6) },
    series,
  });
}

/** @param {{found: DataFit}} props */
const Fitted = ({ found }) => html`
  <div class="data-overview">
    ${found.tables.length <= MOST_DRAWN && h(Sketch, { label: "Network", ...graphOf(found.network) })}
    ${found.objective.length > 1 && h(Climb, { found })}
  </div>
  ${h(Notes, { notes: found.notes })}
  ${h(Tables, { tables: found.tables })}`;

export function TablesStage() {
  const alone = arcs.value === "links";
  const answer = alone ? links : fit;
  const choices = [
    { value: "tree", label: "The tree" },
    { value: "links", label: "Each arc alone" },
    ...(structure.value ? [{ value: "network", label: "The network’s arcs" }] : []),
  ];
  const padding = { label: "Pseudo-count", min: 0, max: 10, step: 0.1, value: page.state.value.pseudo_count };
  const counts = !alone && fit.found.value?.joint === false;
  const board = alone
    ? links.found.value && h(Tables, { tables: links.found.value.tables, turned: true })
    : fit.found.value && h(Fitted, { found: fit.found.value });
  return html`
    <div class="strip">
      ${h(Segmented, { label: "Tables for", choices, value: arcs.value, onChange: (value) => move({ arcs: value }) })}
      ${counts && h(Slider, { ...padding, onChange: (pseudo_count) => page.adjust({ pseudo_count }) })}
    </div>
    ${h(Status, { of: answer })}
    <div class=${classes("board", answer.stale.value && "stale")}>${!answer.problem.value && board}</div>`;
}
