/** The two ways to cut a loop: the arcs ranked, and the places for a hidden node. */

import { h, html, useSignal } from "ui";
import { classes } from "#format";
import { Count } from "#simplify/count";
import { explained } from "#simplify/inspecting";
import { apply, current, data, loops, made, title } from "#simplify/state";
import { Segmented, useMore } from "#widgets/controls";
import { brief } from "#widgets/numbers";

export const loopsLeft = (/** @type {number} */ count) => `${count || "No"} loop${count === 1 ? "" : "s"} left`;

const Finished = () => html`
  <h2>It is singly connected</h2>
  <p class="meaning">There is at most one path between any two variables, so Pearl's rules are exact on it.
    ${made.value.length ? " Run Pearl on the result, or undo and compare another way." : " Choose a network with a loop."}</p>`;

export function Dropping() {
  const found = loops.found.value;
  const { shown, button } = useMore(found?.loops ?? [], 4);
  if (!found || !current.value) return null;
  if (!found.count) return h(Finished, {});
  return html`
    <div class=${classes(loops.stale.value && "stale")} inert=${loops.stale.value}>
      <h2>Drop an arc</h2>
      <p class="meaning">Pearl's rules need a network with no loops. Each loop's arcs are ranked by <b>dependency</b>,
        the mutual information of their ends. Dropping the weakest usually loses least.</p>
      ${shown.map((loop) => h(Ranking, { loop }))}
      ${button}
      ${found.loops.length < found.count && html`<p class="aside">These are the first ${found.loops.length} of ${found.count} loops.</p>`}
      <p class="aside">Both figures are in bits, and open their working. Dependency looks at two variables alone.
        The cost, the KL divergence from averaging the arc away, counts the child's other parents too, so the two can disagree.</p>
    </div>`;
}

/** @param {{loop: SimplifyLoop}} props */
function Ranking({ loop }) {
  /** @param {SimplifyArc} arc */
  const row = ({ parent, child, bits, source, cost }) => {
    const which = `${current.value?.variables.find(({ name }) => name === child)?.parents?.indexOf(parent)}:${child}`;
    const name = `${title(parent)} → ${title(child)}`;
    return html`
      <tr>
        <th scope="row" class="key">${name}</th>
        <td>${explained(`dependency:${which}`, brief(bits))}${data.value && html`<small>from the ${source}</small>`}</td>
        <td>${explained(`cost:${which}`, brief(cost))}</td>
        <td><button type="button" class="button" aria-label="Drop ${name}" onClick=${() => apply({ kind: "drop", parent, child })}>Drop</button></td>
      </tr>`;
  };
  return html`
    <div class="scroller"><table class="ranking">
      <caption>${loop.description}</caption>
      <thead><tr><th scope="col" class="key">Arc</th><th scope="col">Dependency</th><th scope="col">Cost</th><td /></tr></thead>
      <tbody>${loop.arcs.map(row)}</tbody>
    </table></div>`;
}

export function Hiding() {
  const found = loops.found.value;
  if (!found || !current.value) return null;
  if (!found.count) return h(Finished, {});
  return html`
    <div class=${classes(loops.stale.value && "stale")} inert=${loops.stale.value}>
      <h2>Add a hidden node</h2>
      <p class="meaning">A node that is never observed goes between its parents and its children, in place of the arcs
        among them. EM then finds its link matrices. With more states it can carry more.</p>
      ${h(Placing, { key: JSON.stringify(found.places), places: found.places })}
    </div>`;
}

const ROLES = [
  { value: "parents", label: "Parent" },
  { value: "children", label: "Child" },
  { value: "neither", label: "Neither" },
];

/** @param {{places: SimplifyPlace[]}} props */
function Placing({ places }) {
  const chosen = useSignal(
    /** @type {Pick<SimplifyPlace, "parents" | "children">} */ (places[0] ?? { parents: [], children: [] }),
  );
  const states = useSignal(4);
  const { shown, button } = useMore(current.value?.variables ?? [], 16);
  const { parents, children } = chosen.value;
  /** @param {string} name @param {string} role */
  const cast = (name, role) => {
    const recast = (/** @type {string[]} */ names, /** @type {string} */ own) => [
      ...names.filter((each) => each !== name),
      ...(role === own ? [name] : []),
    ];
    chosen.value = { parents: recast(parents, "parents"), children: recast(children, "children") };
  };
  const roleOf = (/** @type {string} */ name) =>
    parents.includes(name) ? "parents" : children.includes(name) ? "children" : "neither";
  const add = () => apply({ kind: "hidden", parents, children, states: states.value });
  /** @param {SimplifyPlace} place */
  const suggestion = (place) => html`
    <button type="button" aria-pressed=${place === chosen.value} onClick=${() => (chosen.value = place)}>
      <b>${[place.parents.map(title).join(", "), "hidden", place.children.map(title).join(", ")].filter(Boolean).join(" → ")}</b>
      <small>${place.reason} ${loopsLeft(place.loops_left)}.${place.lossless && ` With ${place.lossless} states nothing need be lost.`}</small>
    </button>`;
  return html`
    <div class="fields">
      ${h(Count, { label: "Number of states", value: states.value, min: 1, max: 64, onChange: (typed) => (states.value = typed) })}
      <button type="button" class="button primary" disabled=${!children.length} onClick=${add}>Add it and fit by EM</button>
    </div>
    <h3>Suggested places</h3>
    <div class="trail-list pi">${places.length ? places.map(suggestion) : html`<p class="aside">No small hidden node cuts these loops. Drop an arc first.</p>`}</div>
    <h3>Or choose your own</h3>
    ${shown.map(({ name }) => html`<div class="role"><span>${title(name)}</span>${h(Segmented, { label: `Role of ${title(name)}`, choices: ROLES, value: roleOf(name), onChange: (role) => cast(name, role) })}</div>`)}
    ${button}`;
}
