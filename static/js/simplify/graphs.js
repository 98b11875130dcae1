/** The network before and after, side by side, with what the difference costs. */

import { h, html, signal } from "ui";
import { classes } from "#format";
import { graphOf, Sketch } from "#graph/sketch";
import { explained } from "#simplify/inspecting";
import { apply, cost, current, evidence, loops, made, observe, original, title } from "#simplify/state";
import { notice } from "#state/view";
import { Segmented, Select, useMore } from "#widgets/controls";
import { brief } from "#widgets/numbers";

/** A larger network is drawn only round its first loop and its latest change. */
const MOST_DRAWN = 16;
const MOST_OBSERVABLE = 500;
const SIDES = ["Before", "After"].map((label) => ({ value: label, label }));
const turn = signal("After");

/** @param {{from: string, to: string}} arc */
const keyOf = ({ from, to }) => JSON.stringify([from, to]);

/** @param {Network} network */
function inView(network) {
  const names = network.variables.map(({ name }) => name);
  if ((original.value?.variables.length ?? 0) <= MOST_DRAWN) return new Set(names);
  const changed = made.value.at(-1)?.changed ?? [];
  const above = [original.value, network].flatMap(
    (each) => each?.variables.flatMap(({ name, parents = [] }) => (changed.includes(name) ? parents : [])) ?? [],
  );
  const wanted = [...(loops.found.value?.loops[0]?.variables ?? []), ...changed, ...above];
  return new Set([...new Set(wanted.length ? wanted : names)].slice(0, MOST_DRAWN));
}

/** @param {Network} network @param {Set<string>} shown @param {SimplifySide} [side] @param {SimplifySide} [earlier] */
function drawing(network, shown, side, earlier) {
  const variables = network.variables.filter(({ name }) => shown.has(name));
  const nodes = variables.map(({ name, label, states, position }) => {
    const [belief, was] = [side?.beliefs?.[name], earlier?.beliefs?.[name]];
    const bars =
      belief &&
      states.slice(0, 8).map((state) => ({
        state,
        value: belief[state] ?? 0,
        was: Math.abs((was?.[state] ?? 0) - belief[state]) > 0.004 ? was?.[state] : undefined,
        observed: evidence.value[name] === state,
      }));
    return {
      id: name,
      label,
      bars,
      position,
      look: classes(isHidden(name) && "dashed pi", Object.hasOwn(evidence.value, name) && "finding"),
    };
  });
  return { nodes, arcs: graphOf({ variables }).arcs.filter(({ from }) => shown.has(from)) };
}

const isHidden = (/** @type {string} */ name) => !original.value?.variables.some((each) => each.name === name);

/** @param {string} name @param {string} state */
function onState(name, state) {
  if (isHidden(name)) notice.value = { text: `${name} is hidden, so it cannot be observed.`, bad: false };
  else observe(name, state);
}

/** @param {{before: Network, after: Network}} props */
export function Graphs({ before, after }) {
  const [found, shown] = [cost.found.value, inView(after)];
  const left = drawing(before, shown, found?.before);
  const right = drawing(after, shown, found?.after, before === after ? undefined : found?.before);
  const [had, has] = [left, right].map(({ arcs }) => new Set(arcs.map(keyOf)));
  const ranked = loops.stale.value ? [] : (loops.found.value?.loops.flatMap(({ arcs }) => arcs) ?? []);
  const labelled = loops.found.value?.count === 1; // the arcs of several loops cross, and their labels would collide
  const gone = left.arcs.map((arc) => ({ ...arc, look: classes(!has.has(keyOf(arc)) && "wrong dashed") }));
  const marked = right.arcs.map((arc) => {
    const onLoop = ranked.find(({ parent, child }) => parent === arc.from && child === arc.to);
    const droppable = onLoop && {
      look: "lambda heavy",
      label: labelled ? brief(onLoop.bits, 2) : undefined,
      name: `Drop the arc from ${title(arc.from)} to ${title(arc.to)}, of ${brief(onLoop.bits, 2)} bits`,
    };
    return { ...arc, look: classes(!had.has(keyOf(arc)) && "pi"), ...droppable };
  });
  const onArc = (/** @type {{from: string, to: string}} */ { from, to }) =>
    apply({ kind: "drop", parent: from, child: to });
  const by = right.nodes.length === left.nodes.length ? left.arcs : right.arcs;
  return html`
    <div class=${classes("pair", cost.stale.value && "stale")}>
      <div class="turns">${h(Segmented, { label: "Network shown", choices: SIDES, value: turn.value, onChange: (side) => (turn.value = side) })}</div>
      <section aria-label="Before" class=${classes(turn.value !== "Before" && "waiting")}>
        <h2><b>Before</b> <span>${before === after ? "Click a state to observe it." : "Dashed arcs have gone."}</span></h2>
        ${found?.before.impossible && html`<p class="impossible" role="status">${found.before.impossible}</p>`}
        ${h(Sketch, { label: "The original network", nodes: left.nodes, arcs: gone, tight: true, onState })}
      </section>
      <section aria-label="After" class=${classes(turn.value !== "After" && "waiting")}>
        <h2><b>After</b> <span>${ranked.length ? "Click a thick arc to drop it." : before !== after && "Ticks mark the old beliefs."}</span></h2>
        ${found?.after.impossible && html`<p class="impossible" role="status">${found.before.beliefs && "The simplification has ruled this out. "}${found.after.impossible}</p>`}
        ${h(Sketch, { label: "The simplified network", nodes: right.nodes, arcs: marked, by, tight: true, onState, onArc })}
      </section>
    </div>
    ${before.variables.length > MOST_DRAWN && h(Elsewhere, { network: before })}`;
}

/** @param {{network: Network}} props */
function Elsewhere({ network: { variables } }) {
  const findings = variables
    .slice(0, MOST_OBSERVABLE)
    .flatMap(({ name, states }) =>
      states.map((state) => ({ value: JSON.stringify([name, state]), label: `${title(name)} = ${state}` })),
    );
  const onChange = (/** @type {string} */ chosen) => observe(.../** @type {[string, string]} */ (JSON.parse(chosen)));
  return html`
    <p class="aside">Of ${variables.length} variables, only those round the first loop and the latest change are drawn.
      ${" "}${h(Select, { label: "Observe", value: "", choices: [{ value: "", label: "Observe…", disabled: true }, ...findings], onChange })}</p>`;
}

/** @param {SimplifyCost["kl"]} kl */
function divergence({ bits, exact, standard_error }) {
  if (bits === null) return "infinite";
  return exact ? `${brief(bits)} bits` : `about ${brief(bits, 3)} ± ${brief(standard_error, 2)} bits (sampled)`;
}

export function Costs() {
  const found = cost.found.value;
  const errors = Object.entries(found?.errors ?? {})
    .filter(([, error]) => error > 1e-12)
    .sort((a, b) => b[1] - a[1]);
  const { shown, button } = useMore(errors, 6);
  if (!found || current.value === original.value) return null;
  const none =
    found.before.beliefs && found.after.beliefs
      ? "none under this evidence"
      : "undefined, as the evidence is impossible";
  return html`
    <dl class=${classes("costs", cost.stale.value && "stale")} aria-live="polite">
      <div><dt>KL(original ‖ simplified)</dt><dd>${explained("kl", divergence(found.kl))}</dd></div>
      <div>
        <dt>Error in the beliefs</dt>
        <dd>${shown.length ? shown.map(([name, error]) => explained(`error:${name}`, html`<span>${title(name)} </span>${brief(error, 3)}`)) : html`<span>${none}</span>`}${button}</dd>
      </div>
    </dl>
    ${found.kl.infinite && html`<p class="aside">${found.kl.infinite}</p>`}`;
}
