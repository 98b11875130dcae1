/** Changes to a network, as pure functions. Every number follows the names of the states that it belongs to. */
import { tidy } from "#editor/cells";
import { jointStates } from "#format";

/** @typedef {{name: string, states: string[]}} Axis */

/** @param {Axis[]} axes */
export const rowCount = (axes) => axes.reduce((count, { states }) => count * states.length, 1);

/** @param {Network} network @param {string[]} names */
export const axesOf = ({ variables }, names) =>
  names.flatMap((name) => variables.find((each) => each.name === name) ?? []);

/**
 * Rows over one list of axes, laid out over another. They repeat along a new axis, those for the first state stand in
 * for a dropped one, and a new state gets `blank`.
 * @template T @param {T[]} rows @param {Axis[]} from @param {Axis[]} to @param {T} blank
 */
export function regrid(rows, from, to, blank) {
  const places = from.map(({ name }) => to.findIndex((axis) => axis.name === name));
  return Array.from({ length: rowCount(to) }, (_, row) => {
    const states = jointStates(to, row);
    const digits = from.map((axis, index) => (places[index] < 0 ? 0 : axis.states.indexOf(states[places[index]])));
    return digits.includes(-1)
      ? blank
      : rows[digits.reduce((old, digit, index) => old * from[index].states.length + digit, 0)];
  });
}

/** @param {string[]} states */
const evenly = (states) => states.map(() => tidy(1 / states.length));

/** @param {Network} network @param {string} name @param {Partial<Variable>} changes @returns {Network} */
export const withVariable = (network, name, changes) => ({
  ...network,
  variables: network.variables.map((each) => (each.name === name ? { ...each, ...changes } : each)),
});

/** Tables and factors laid out again, after the states or the parents changed. @param {Network} old @param {Network} network @param {string} name */
function refitted(old, network, name) {
  const variables = network.variables.map((variable) => {
    const [was] = variable.name === name || variable.parents.includes(name) ? axesOf(old, [variable.name]) : [];
    if (!was?.table) return variable;
    const rows = was.table.map((row) => regrid(row, [was], [variable], 0));
    return {
      ...variable,
      table: regrid(rows, axesOf(old, was.parents), axesOf(network, variable.parents), evenly(variable.states)),
    };
  });
  const factors = network.factors?.map((factor) =>
    factor.scope.includes(name)
      ? { ...factor, values: regrid(factor.values, axesOf(old, factor.scope), axesOf(network, factor.scope), 1) }
      : factor,
  );
  return { ...network, variables, ...(factors && { factors }) };
}

/** Add, remove or reorder states. @param {Network} network @param {string} name @param {string[]} states */
export const withStates = (network, name, states) => refitted(network, withVariable(network, name, { states }), name);

/** Add, remove or reorder parents. @param {Network} network @param {string} name @param {string[]} parents */
export const withParents = (network, name, parents) =>
  refitted(network, withVariable(network, name, { parents }), name);

/** @param {Network} network @param {string} name @returns {Network} */
export function withNewVariable(network, name) {
  const variable = { name, states: ["yes", "no"], parents: [], ...(!network.factors && { table: [[0.5, 0.5]] }) };
  const added = { ...network, variables: [...network.variables, variable] };
  return network.factors ? withFactor(added, [name]) : added;
}

/** A factor that starts as all ones, and so changes nothing. @param {Network} network @param {string[]} scope @returns {Network} */
export const withFactor = (network, scope) => ({
  ...network,
  factors: [...(network.factors ?? []), { scope, values: Array(rowCount(axesOf(network, scope))).fill(1) }],
});

/** Change a factor's variables. With none left it goes. @param {Network} network @param {Factor} factor @param {string[]} scope */
export function withScope(network, factor, scope) {
  const values = regrid(factor.values, axesOf(network, factor.scope), axesOf(network, scope), 1);
  return {
    ...network,
    factors: network.factors?.flatMap((each) => (each !== factor ? each : scope.length ? { scope, values } : [])),
  };
}

/** @param {Network} network @param {string} name @returns {Network} */
export function withoutVariable(network, name) {
  const children = network.variables.filter(({ parents }) => parents.includes(name));
  const freed = children.reduce(
    (now, child) =>
      withParents(
        now,
        child.name,
        child.parents.filter((each) => each !== name),
      ),
    network,
  );
  const shared = (network.factors ?? []).filter(({ scope }) => scope.includes(name));
  const rest = shared.reduce(
    (now, factor) =>
      withScope(now, factor, factor.scope.length > 2 ? factor.scope.filter((each) => each !== name) : []),
    freed,
  );
  return { ...rest, variables: rest.variables.filter((each) => each.name !== name) };
}

/** @param {Network} network @param {string} from @param {string} to @returns {Network} */
export function renamed(network, from, to) {
  const swap = (/** @type {string} */ name) => (name === from ? to : name);
  const variables = network.variables.map((each) => ({
    ...each,
    name: swap(each.name),
    parents: each.parents.map(swap),
  }));
  const factors = network.factors?.map((factor) => ({ ...factor, scope: factor.scope.map(swap) }));
  return { ...network, variables, ...(factors && { factors }) };
}

/** The variables along a directed path, or null if there is none. @param {Network} network @param {string} from @param {string} to */
export function pathBetween({ variables }, from, to) {
  const parents = new Map(variables.map((each) => [each.name, each.parents]));
  const paths = new Map([[to, [to]]]);
  for (const [name, path] of paths) {
    for (const parent of parents.get(name) ?? []) if (!paths.has(parent)) paths.set(parent, [parent, ...path]);
  }
  return paths.get(from) ?? null;
}

/** @type {Record<string, (on: boolean[]) => boolean>} */
export const GATES = {
  OR: (on) => on.includes(true),
  AND: (on) => !on.includes(false),
  XOR: (on) => on.filter(Boolean).length % 2 === 1,
  NOR: (on) => !on.includes(true),
  NAND: (on) => on.includes(false),
};

/** The state that reads as true, or else the first. @param {Axis} variable */
export const trueState = ({ states }) =>
  states.find((state) => /^(1|t|true|y|yes|on|present)$/i.test(state)) ?? states[0];

/** A table of two states, from the probability of the true one given which parents are true.
 * @param {Axis} variable @param {Axis[]} parents @param {(on: boolean[]) => number} probability */
export const tableFrom = (variable, parents, probability) =>
  Array.from({ length: rowCount(parents) }, (_, row) => {
    const p = probability(jointStates(parents, row).map((state, index) => state === trueState(parents[index])));
    return variable.states.map((state) => Number((state === trueState(variable) ? p : 1 - p).toFixed(12)));
  });

/** P(effect) = 1 − (1 − leak) Π (1 − strength), over the causes that are present. @param {number[]} strengths @param {number} leak */
export const noisyOr = (strengths, leak) => (/** @type {boolean[]} */ on) =>
  1 - strengths.reduce((none, strength, index) => none * (on[index] ? 1 - strength : 1), 1 - leak);
