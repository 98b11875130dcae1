/** Undo and redo for a page's state. A step holds only the fields that it changed. */
import { batch, computed, signal } from "ui";

const MOST_STEPS = 100;

/** @template {Record<string, any>} T @param {import("@preact/signals").Signal<T>} state */
export function historyOf(state) {
  const past = signal(/** @type {Partial<T>[]} */ ([]));
  const future = signal(/** @type {Partial<T>[]} */ ([]));

  /** @param {Partial<T>} changes @param {typeof past} pile which gets the values that are replaced */
  function swap(changes, pile) {
    const replaced = Object.fromEntries(Object.keys(changes).map((key) => [key, state.value[key]]));
    if (JSON.stringify(replaced) === JSON.stringify(changes)) return false;
    pile.value = [...pile.value.slice(1 - MOST_STEPS), /** @type {Partial<T>} */ (replaced)];
    state.value = { ...state.value, ...changes };
    return true;
  }

  /** @param {typeof past} from @param {typeof past} to */
  const travel = (from, to) => () =>
    batch(() => {
      swap(from.value.at(-1) ?? {}, to);
      from.value = from.value.slice(0, -1);
    });

  return {
    /** Like `set`, but it can be undone. @param {Partial<T>} changes @returns whether anything changed */
    edit: (changes) =>
      batch(() => {
        const changed = swap(changes, past);
        if (changed) future.value = [];
        return changed;
      }),
    undo: travel(past, future),
    redo: travel(future, past),
    canUndo: computed(() => past.value.length > 0),
    canRedo: computed(() => future.value.length > 0),
    forget: () => ([past.value, future.value] = [[], []]),
  };
}
