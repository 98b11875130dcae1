/** Undo and redo for a page's state. A step holds only the fields that it changed. */
import { batch, computed, signal } from "ui";

const MOST_STEPS = 100;

/** @template {Record<string, any>} T @param {import("@preact/signals").Signal<T>} state */
export function historyOf(state) {
  const past = signal(/** @type {Partial<T>[]} */ ([]));
  const future = signal(/** @type {Partial<T>[]} */ ([]));
  /** The step that the gesture in hand began. @type {Partial<T> | undefined} */
  let begun;
  for (const beginning of ["pointerdown", "focusin"]) addEventListener(beginning, () => (begun = undefined), true);

  /** @param {Partial<T>} changes @returns {Partial<T>} the values that they replace */
  function swap(changes) {
    const before = state.value;
    state.value = { ...before, ...changes };
    return /** @type {Partial<T>} */ (Object.fromEntries(Object.keys(changes).map((key) => [key, before[key]])));
  }

  /** Whether they would change anything. @param {Partial<T>} changes */
  const differs = (changes) =>
    Object.entries(changes).some(([key, value]) => JSON.stringify(value) !== JSON.stringify(state.value[key]));

  /** Like `set`, but it can be undone. @param {Partial<T>} changes */
  const edit = (changes) =>
    batch(() => {
      if (differs(changes)) [past.value, future.value] = [[...past.value.slice(1 - MOST_STEPS), swap(changes)], []];
    });

  /** Like `edit`, but a whole drag, or a run of keys in one control, is one step. @param {Partial<T>} changes */
  function adjust(changes) {
    if (!differs(changes)) return;
    if (begun && begun === past.value.at(-1)) Object.assign(begun, { ...swap(changes), ...begun });
    else edit(changes);
    begun = past.value.at(-1);
  }

  /** @param {typeof past} from @param {typeof past} to */
  const travel = (from, to) => () =>
    batch(() => {
      const step = from.value.at(-1);
      if (step) [from.value, to.value] = [from.value.slice(0, -1), [...to.value, swap(step)]];
    });

  return {
    differs,
    edit,
    adjust,
    undo: travel(past, future),
    redo: travel(future, past),
    canUndo: computed(() => past.value.length > 0),
    canRedo: computed(() => future.value.length > 0),
    forget: () => ([past.value, future.value] = [[], []]),
  };
}
