/** The question of independence that the student is putting together, and its answer. */
import { batch, computed, signal } from "ui";
import * as source from "#source/server";
import { asking } from "#state/asking";
import { ask, tool } from "#state/view";
import { variables, work } from "#state/work";

/** The question, less any variable that this network does not have. */
export const asked = computed(() => {
  const known = (/** @type {string | null} */ name) => (name !== null && variables.value.has(name) ? name : null);
  return { x: known(ask.value.x), y: known(ask.value.y), given: ask.value.given.filter(known) };
});

const open = computed(() => tool.value === "independence" && !work.value.network.factors);

/** The trail that is drawn boldly. */
export const chosenTrail = signal(0);

export const verdict = asking((signal) => {
  const { x, y, given } = asked.value;
  return open.value && x && y ? source.separation(work.value, { x, y, given }, signal) : null;
});

export const blanket = asking((signal) => {
  const { x, y } = asked.value;
  return open.value && x && !y ? source.blanket(work.value, x, signal) : null;
});

/** @param {Partial<Ask>} changes */
export function revise(changes) {
  const { x, y, given } = { ...asked.value, ...changes };
  batch(() => {
    ask.value = { x: x ?? y, y: x && y !== x ? y : null, given: given.filter((name) => name !== x && name !== y) };
    chosenTrail.value = 0;
  });
}

/** The first two clicks choose the pair, and later ones the given set. A second click takes a choice back.
 * @param {string} name */
export function pick(name) {
  const { x, y, given } = asked.value;
  if (name === x || name === y) revise(name === x ? { x: null } : { y: null });
  else if (given.includes(name)) revise({ given: given.filter((each) => each !== name) });
  else revise(x ? (y ? { given: [...given, name] } : { y: name }) : { x: name });
}

/** A variable's part in the question, in words. @param {string} name */
export function roleOf(name) {
  const [{ x, y, given }, around] = [asked.value, blanket.value?.found];
  if (name === x || name === y) return "asked about";
  if (around?.parents.includes(name)) return "parent";
  if (around?.children.includes(name)) return "child";
  if (around?.co_parents.includes(name)) return "co-parent";
  if (work.value.do.has(name)) return "fixed by do";
  return y && given.includes(name) ? "given" : "";
}
