/** What a network in the making must be for the page to draw it, and what it still lacks for an answer. */
import { faultIn } from "#editor/cells";
import { titleOf } from "#format";

/** @param {unknown} names @returns {names is string[]} */
const areNames = (names) =>
  Array.isArray(names) &&
  names.every((name) => name && typeof name === "string") &&
  new Set(names).size === names.length;

/** @param {unknown} cells @param {number} count */
const areCells = (cells, count) =>
  Array.isArray(cells) &&
  cells.length === count &&
  cells.every((cell) => cell === null || typeof cell === "string" || cell >= 0);

/** Whether stored or linked data has the shape of a network, though its rows may be unfinished.
 * @param {any} data @returns {data is Network} */
export function isWellFormed(data) {
  const { format, name, variables, factors } = data ?? {};
  if (format !== 1 || typeof name !== "string" || !Array.isArray(variables)) return false;
  if (
    !areNames(variables.map((each) => each?.name)) ||
    !variables.every(({ states }) => areNames(states) && states.length)
  )
    return false;
  const sizes = new Map(variables.map((each) => [each.name, each.states.length]));
  const count = (/** @type {unknown} */ names) =>
    areNames(names) ? names.reduce((product, each) => product * (sizes.get(each) ?? Number.NaN), 1) : Number.NaN;
  /** @param {any} variable */
  const fits = ({ states, parents, table, label = "", position = [0, 0] }) =>
    typeof label === "string" &&
    [position?.[0], position?.[1]].every(Number.isFinite) &&
    (factors
      ? !table && areNames(parents) && !parents.length
      : Array.isArray(table) && table.length === count(parents) && table.every((row) => areCells(row, states.length)));
  return (
    variables.every(fits) &&
    (!factors || (Array.isArray(factors) && factors.every((each) => areCells(each?.values, count(each?.scope)))))
  );
}

/** @type {WeakMap<Network, {text: string, variables: string[]} | null>} */
const checked = new WeakMap();

/** The first thing that keeps a network from being answered, or null. @param {Network} network */
export function unfinished(network) {
  if (!checked.has(network)) checked.set(network, firstFault(network));
  return checked.get(network) ?? null;
}

/** @param {Network} network */
function firstFault({ variables, factors = [] }) {
  if (!variables.length) return { text: "The network is empty. Add a variable to begin.", variables: [] };
  for (const variable of variables) {
    const row = variable.table?.findIndex((cells) => faultIn(cells, true)) ?? -1;
    const fault = row >= 0 && faultIn(variable.table?.[row] ?? [], true);
    if (fault)
      return {
        text: `Row ${row + 1} of ${titleOf(variable)}'s table is unfinished: ${fault}.`,
        variables: [variable.name],
      };
  }
  const factor = factors.find(({ values }) => faultIn(values, false));
  return factor
    ? {
        text: `The factor on ${factor.scope.join(", ")} is unfinished: ${faultIn(factor.values, false)}.`,
        variables: factor.scope,
      }
    : null;
}
