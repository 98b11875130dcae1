/** The editor's actions: each changes the network, and carries the evidence and the positions along. */
import { batch } from "ui";
import * as operations from "#editor/operations";
import { cycle, editing, linking } from "#editor/selection";
import { overlap } from "#graph/geometry";
import { grid } from "#graph/grid";
import { currentArrangement } from "#graph/network-diagram";
import { distinct, newDocument } from "#state/documents";
import { inform, notice, refuse } from "#state/view";
import { change, evidence, nameOf, network, variables, work } from "#state/work";

const MOST_ENTRIES = 200_000;
const SLOT = { width: 330, height: 230 };

/**
 * The first edit makes an example or a file into a network of the student's own, and pins its cards where they are.
 * @param {Network} next @param {Partial<Work>} more @param {import("#state/work").Cause} why
 */
export function edit(next, more = {}, why = "slide") {
  batch(() => {
    notice.value = null;
    cycle.value = null;
    const arrangement = grid.value ? null : currentArrangement();
    const own = work.value.document ? { network: next } : { document: newDocument(), network: distinct(next) };
    change({ example: null, ...own, arrangement, ...more }, why);
  });
}

/** The work's maps and options, with one variable called something else, or left out by null. @param {string} from @param {string | null} to */
function following(from, to) {
  /** @template T @param {Map<string, T>} map @returns {Map<string, T>} */
  const moved = (map) =>
    new Map([...map].flatMap(([name, value]) => (name !== from ? [[name, value]] : to === null ? [] : [[to, value]])));
  const { root: _, cutset: __, clusters: ___, ...options } = work.value.options;
  const { compact, positions } = currentArrangement();
  const arrangement = grid.value ? null : { compact, positions: moved(positions) };
  return { evidence: moved(evidence.value), do: moved(work.value.do), options, arrangement };
}

/** A, B, … Z, A2, B2, … @param {(name: string) => boolean} taken */
function freshName(taken) {
  for (let count = 0; ; count++) {
    const name = String.fromCharCode(65 + (count % 26)) + (count < 26 ? "" : Math.floor(count / 26) + 1);
    if (!taken(name)) return name;
  }
}

/** @param {Point[]} centres */
function freeSlot(centres) {
  const [left, top] = centres.length
    ? [Math.min(...centres.map(({ x }) => x)), Math.min(...centres.map(({ y }) => y))]
    : [0, 0];
  for (let count = 0; ; count++) {
    const slot = {
      x: left + (count % 3) * SLOT.width,
      y: top + Math.floor(count / 3) * SLOT.height,
      width: 250,
      height: 150,
    };
    if (!centres.some((centre) => overlap({ ...slot, ...centre }, slot))) return { x: slot.x, y: slot.y };
  }
}

/** At a point, or else in the first free place with the view fitted round it. @param {Point} [at] */
export function addVariable(at) {
  const name = freshName((each) => variables.value.has(each));
  const { compact, positions } = currentArrangement();
  const arrangement = { compact, positions: new Map(positions).set(name, at ?? freeSlot([...positions.values()])) };
  batch(() => {
    edit(operations.withNewVariable(network.value, name), { arrangement }, at ? "slide" : "edit");
    editing.value = name;
  });
}

/** @param {string} name */
export function deleteVariable(name) {
  const children = network.value.variables.filter(({ parents }) => parents.includes(name));
  const inFactors = network.value.factors?.some(({ scope }) => scope.length > 1 && scope.includes(name));
  const keeper = inFactors
    ? "Factors of two variables went with it. Larger ones keep"
    : children.length > 0 && "Its children keep";
  const text = keeper && `${keeper} ${keptRows(name)}`;
  edit(operations.withoutVariable(network.value, name), following(name, null));
  if (text) inform(text);
}

/** @param {string} parent */
const keptRows = (parent) =>
  `the rows for ${nameOf(parent)} = ${variables.value.get(parent)?.states[0]}. Undo brings back the rest.`;

/** @param {string} from @param {string} to */
export function renameVariable(from, to) {
  if (!to || variables.value.has(to))
    return refuse(to ? `There is already a variable called ${to}.` : "A variable needs a name.");
  batch(() => {
    edit(operations.renamed(network.value, from, to), following(from, to));
    editing.value = to;
  });
}

/** The findings and interventions, with one variable's changed or dropped. @param {string} name @param {(finding: Finding) => Finding | null} carried */
function carrying(name, carried) {
  /** @template {Finding} T @param {Map<string, T>} map @returns {Map<string, T>} */
  const kept = (map) =>
    new Map(
      [...map].flatMap(([each, finding]) => {
        const now = each === name ? carried(finding) : finding;
        return now === null ? [] : [[each, /** @type {T} */ (now)]];
      }),
    );
  return { evidence: kept(evidence.value), do: kept(work.value.do) };
}

/** @param {Variable} variable @param {string[]} states */
export function setStates(variable, states) {
  const { name } = variable;
  const growth = states.length / variable.states.length;
  const sizes = [
    ...network.value.variables.filter((each) => each === variable || each.parents.includes(name)).map(entriesOf),
  ];
  if (growth > 1 && Math.max(...sizes) * growth > MOST_ENTRIES) return refuse(TOO_LARGE);
  const carried = (/** @type {Finding} */ finding) =>
    typeof finding === "string"
      ? states.includes(finding)
        ? finding
        : null
      : operations.regrid(finding, [variable], [{ name, states }], 1);
  const known = evidence.value.get(name) ?? work.value.do.get(name);
  edit(operations.withStates(network.value, name, states), carrying(name, carried));
  if (known && !carried(known)) inform(`${nameOf(name)} = ${known} was retracted with its state.`);
}

/** @param {Variable} variable */
export function addState(variable) {
  let count = variable.states.length + 1;
  while (variable.states.includes(`state ${count}`)) count++;
  setStates(variable, [...variable.states, `state ${count}`]);
}

/** @param {Variable} variable @param {string} from @param {string} to */
export function renameState({ name, states }, from, to) {
  if (!to || states.includes(to))
    return refuse(to ? `${nameOf(name)} already has a state called ${to}.` : "A state needs a name.");
  const next = operations.withVariable(network.value, name, { states: states.with(states.indexOf(from), to) });
  edit(
    next,
    carrying(name, (finding) => (finding === from ? to : finding)),
  );
}

const TOO_LARGE = `That would make a table of more than ${MOST_ENTRIES.toLocaleString("en")} entries, which is too many to edit here.`;

/** @param {Variable} variable */
const entriesOf = ({ table, states }) => (table?.length ?? 0) * states.length;

/** An arc from parent to child or, in a Markov field, a factor on the two. @param {string} from @param {string} to */
export function connect(from, to) {
  linking.value = null;
  const [parent, child] = operations.axesOf(network.value, [from, to]);
  if (from === to || !child || child.parents.includes(from)) return;
  editing.value = to;
  if (network.value.factors) return edit(operations.withFactor(network.value, [from, to]));
  const path = operations.pathBetween(network.value, to, from);
  if (path) {
    cycle.value = path;
    return refuse(
      `An arc from ${nameOf(from)} to ${nameOf(to)} would close the directed cycle ${[...path, to].map(nameOf).join(" → ")}.`,
    );
  }
  if (entriesOf(child) * parent.states.length > MOST_ENTRIES) return refuse(TOO_LARGE);
  edit(operations.withParents(network.value, to, [...child.parents, from]));
}

/** @param {Variable} child @param {string[]} parents fewer of its parents, or the same in another order */
export function setParents(child, parents) {
  const dropped = child.parents.find((each) => !parents.includes(each));
  edit(operations.withParents(network.value, child.name, parents));
  if (dropped !== undefined) inform(`${nameOf(child.name)} keeps ${keptRows(dropped)}`);
}

/** @param {Factor} factor @param {string[]} scope */
export function setScope(factor, scope) {
  if (operations.rowCount(operations.axesOf(network.value, scope)) > MOST_ENTRIES) return refuse(TOO_LARGE);
  edit(operations.withScope(network.value, factor, scope));
}
