/** The student's work, and every way to change it. */

import { batch, computed, signal } from "ui";
import { titleOf } from "#format";
import { isClickable } from "#lecture/setup";
import { gallery } from "#source/server";
import { notice } from "#state/view";

const MOST_UNDOS = 200;

/** @type {Work} */
export const NOTHING = {
  example: null,
  document: null,
  network: { format: 1, name: "", variables: [] },
  evidence: new Map(),
  do: new Map(),
  algorithm: "auto",
  options: {},
  arrangement: null,
};

export const work = signal(NOTHING);
export const before = signal(/** @type {Evidence | null} */ (null));

/**
 * How the work last changed. An `edit` is played and can be gone back from. A `slide` starts a gesture that is shown
 * at once, and an `amend` continues one. A `restore` came from a link.
 * @typedef {"edit" | "slide" | "amend" | "restore"} Cause
 */
export const cause = signal(/** @type {Cause} */ ("restore"));

const past = signal(/** @type {Work[]} */ ([]));
const future = signal(/** @type {Work[]} */ ([]));

export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);
export const network = computed(() => work.value.network);
export const evidence = computed(() => work.value.evidence);
export const entry = computed(() => gallery.find(({ id }) => id === work.value.example));
export const variables = computed(() => new Map(network.value.variables.map((each) => [each.name, each])));

/** What people call a variable. @param {string} name */
export function nameOf(name) {
  const variable = variables.value.get(name);
  return variable ? titleOf(variable) : name;
}

/** The variables as a menu's choices, less any that are taken. @param {(string | null)[]} taken */
export const variableChoices = (taken = []) =>
  network.value.variables.flatMap((each) =>
    taken.includes(each.name) ? [] : { value: each.name, label: titleOf(each) },
  );

/** @param {Work} next @param {Cause} why */
function move(next, why) {
  const now = work.value;
  if (/** @type {const} */ (["network", "algorithm", "options", "do"]).some((key) => next[key] !== now[key])) {
    before.value = null;
  } else if (next.evidence !== now.evidence && why !== "amend") {
    before.value = now.evidence;
  }
  cause.value = why;
  work.value = next;
}

/** @param {Partial<Work>} changes @param {Cause} why */
export function change(changes, why = "edit") {
  batch(() => {
    if (why !== "amend" && work.value !== NOTHING) past.value = [...past.value.slice(-MOST_UNDOS), work.value];
    future.value = [];
    move({ ...work.value, ...changes }, why);
  });
}

/** @param {typeof past} from @param {typeof past} to */
function travel(from, to) {
  const next = from.value.at(-1);
  if (!next) return;
  batch(() => {
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, work.value];
    notice.value = null;
    move(next, "edit");
  });
}

/** Start the history afresh, from the work on screen. */
export function forgetHistory() {
  past.value = [];
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/** A map with one entry set, or taken out by null. It is the same map if that changes nothing.
 * @template T @param {Map<string, T>} map @param {string} name @param {T | null} value */
function withEntry(map, name, value) {
  if (value !== null) return new Map(map).set(name, value);
  return map.has(name) ? new Map([...map].filter(([each]) => each !== name)) : map;
}

/** Set a variable's finding, or retract it with null. @param {string} name @param {Finding | null} finding @param {Cause} [why] */
export const setFinding = (name, finding, why) =>
  isClickable(name) &&
  change({ evidence: withEntry(evidence.value, name, finding), do: withEntry(work.value.do, name, null) }, why);

/** Make a variable take a state, or release it with null. @param {string} name @param {string | null} state */
export const setIntervention = (name, state) =>
  change({ evidence: withEntry(evidence.value, name, null), do: withEntry(work.value.do, name, state) });

/** @param {string} name @param {string} state */
export const toggle = (name, state) => setFinding(name, evidence.value.get(name) === state ? null : state);

/** What stays through a reset, since it cannot be clicked back. @template T @param {Map<string, T>} map */
const fixed = (map) => new Map([...map].filter(([name]) => !isClickable(name)));

export const canReset = computed(() => [...evidence.value.keys(), ...work.value.do.keys()].some(isClickable));

export function reset() {
  const forced = fixed(work.value.do);
  change({ evidence: fixed(evidence.value), ...(forced.size < work.value.do.size && { do: forced }) });
}
