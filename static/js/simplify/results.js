/** Each change: where its tables come from, its link matrices, and how EM climbed. */
import { h, html } from "ui";
import { jointStates, titleOf } from "#format";
import { loopsLeft } from "#simplify/choosing";
import { Count } from "#simplify/count";
import { explain, open } from "#simplify/inspecting";
import { changes, data, loops, made, making, revise, takeBack } from "#simplify/state";
import { Chart, level, line } from "#widgets/chart";
import { Segmented } from "#widgets/controls";
import { NumberTable } from "#widgets/table";

const MOST_COLUMNS = 64;
const SOURCES = { average: "Averaging", original: "The original", data: "Data" };

/** The latest comes first. One that was refused keeps its options, so that it can be put right. */
export function Results() {
  const asked = changes.value.slice(0, made.value.length + 1);
  if (!asked.length)
    return html`<p class="meaning">Drop an arc or add a hidden node, and the new link matrices appear here.</p>`;
  const left = !loops.stale.value && asked.length === made.value.length && loops.found.value?.count;
  const onward = html`<p class="verdict">${loopsLeft(left || 0)}. <button type="button" class="link" onClick=${() => open(asked.at(-1)?.kind ?? "drop")}>Cut the next one</button></p>`;
  return html`${left ? onward : null}${asked.map((change, index) => h(Result, { key: index, change, index })).reverse()}`;
}

/** @param {{change: SimplifyChange, index: number}} props */
function Result({ change, index }) {
  const result = made.value.at(index);
  return html`
    <section class="result" aria-label="Change ${index + 1}">
      <h2>${index + 1}. ${result?.summary ?? (making.pending.value ? "Working…" : "This change was not made")}</h2>
      ${h(Options, { change, index, result })}
      ${index >= Math.min(made.value.length, changes.value.length - 1) && html`<button type="button" class="link" onClick=${() => takeBack(index)}>Take this change back</button>`}
      ${
        result &&
        html`
          <p class="meaning">${result.method}</p>
          ${result.best !== null && h(Climbs, { result, seed: (change.kind === "hidden" && change.seed) || 0 })}
          ${result.changed.map((name) => h(LinkMatrix, { result, name, index }))}
          <p class="aside">To four decimal places. Click an entry for its working.</p>`
      }
    </section>`;
}

/** @param {{change: SimplifyChange, index: number, result?: SimplifyMade}} props */
function Options({ change, index, result }) {
  const source = result?.source ?? change.source ?? "";
  const choices = Object.entries(SOURCES)
    .filter(([value]) => value !== "average" || change.kind === "drop")
    .map(([value, label]) => ({ value, label, disabled: value === "data" && !data.value }));
  /** @param {string} label @param {string} option @param {number} value @param {number} min @param {number} max */
  const count = (label, option, value, min, max, step = 1) =>
    h(Count, { label, value, min, max, step, onChange: (typed) => revise(index, { [option]: typed }) });
  return html`
    <div class="fields">
      <div class="labelled"><span aria-hidden="true">Tables from</span>${h(Segmented, { label: "Tables from", choices, value: source, onChange: (chosen) => revise(index, { source: /** @type {SimplifySource} */ (chosen) }) })}</div>
      ${source === "data" && (change.pseudo_count || !data.value?.table) && count("Pseudo-count", "pseudo_count", change.pseudo_count ?? 0, 0, 1000, 0.5)}
      ${
        change.kind === "hidden" && [
          count("States", "states", change.states ?? 4, 1, 64),
          count("Restarts", "restarts", change.restarts ?? 5, 1, 50),
          count("First seed", "seed", change.seed ?? 0, 0, 1e6),
          count("Iterations", "max_iterations", change.max_iterations ?? 200, 1, 10_000),
        ]
      }
    </div>`;
}

/** A row for each state of the child, and a column for each joint state of its parents.
 * @param {{result: SimplifyMade, name: string, index: number}} props */
function LinkMatrix({ result: { simplified, unseen }, name, index }) {
  const find = (/** @type {string} */ wanted) =>
    /** @type {Variable} */ (simplified.variables.find((each) => each.name === wanted));
  const [child, parents] = [find(name), (find(name).parents ?? []).map(find)];
  const columns = (child.table ?? []).slice(0, MOST_COLUMNS);
  const heading = (/** @type {number} */ column) =>
    (jointStates(parents, column).join(" ") || "prior") + (unseen[name]?.includes?.(column) ? " (never seen)" : "");
  const table = {
    title: `P(${titleOf(child)}${parents.length ? ` | ${parents.map(titleOf).join(", ")}` : ""})`,
    keys: [titleOf(child)],
    columns: columns.map((_, column) => heading(column)),
    rows: child.states.map((state, row) => ({
      index: row,
      states: [state],
      cells: columns.map((column) => ({ value: Number(Number(column[row]).toFixed(4)) })),
    })),
    total: child.states.length,
  };
  return html`
    <div>
      ${h(NumberTable, { table, onCell: (_, column) => explain(`table:${column}:${name}`, index) })}
      ${columns.length < (child.table?.length ?? 0) && html`<p class="aside">The first ${MOST_COLUMNS} columns. Explore shows them all.</p>`}
    </div>`;
}

/** The random starts lie far below the rest, so the axis begins at the first iteration.
 * @param {{result: SimplifyMade, seed: number}} props */
function Climbs({ result: { restarts, best, ceiling }, seed }) {
  const curves = restarts.map((each) => each.log_likelihood.slice(1));
  const low = Math.min(...curves.map((curve) => Math.min(...curve)));
  const high = Math.max(...curves.map((curve) => Math.max(...curve)), ceiling ?? low);
  const margin = (high - low) / 20 || 0.1;
  const look = (/** @type {number} */ index) => (index === best ? "pi" : "other thin");
  const order = [...curves.keys()].sort((a, b) => Number(a === best) - Number(b === best));
  return h(Chart, {
    title: "Log-likelihood of each restart",
    x: { from: 1, to: Math.max(2, ...curves.map((curve) => curve.length)), log: true, label: "Iteration" },
    y: { from: low - margin, to: high + margin },
    legend: [
      { label: `kept (seed ${seed + (best ?? 0)})`, look: "pi" },
      ...(curves.length > 1 ? [{ label: "other restarts", look: "other" }] : []),
      ...(ceiling === null ? [] : [{ label: "a perfect fit", look: "good dashed" }]),
    ],
    draw: (scales) => [
      ceiling !== null && level(scales, ceiling, "good dashed"),
      order.map((index) =>
        line(
          scales,
          curves[index].map((_, at) => at + 1),
          curves[index],
          look(index),
        ),
      ),
    ],
  });
}
