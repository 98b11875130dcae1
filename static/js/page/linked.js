/** A page's whole state, kept in its address as `#v=1&s=STATE`. */
import { batch, computed, effect, signal } from "ui";
import { historyOf } from "#page/history";
import { Problem } from "#source/http";
import { GESTURE_ENDS, LONGEST, pack, readFragment, SETTLE, unpack } from "#state/packing";
import { embedded } from "#state/view";
import { complain } from "#widgets/status";

const VERSION = 1;

/** The address of a page in some state, or null if that is too long for a link. @param {string} page @param {object} state */
export function pageLink(page, state) {
  const fragment = Object.keys(state).length ? `#v=${VERSION}&s=${pack(state)}` : "";
  return fragment.length > LONGEST ? null : new URL(`./${page}${fragment}`, location.href).href;
}

/** @param {unknown} value */
const kindOf = (value) => (Array.isArray(value) ? "list" : typeof value);

/**
 * A field from outside must be of the same kind as its default. One whose default is null may be anything.
 * @template {Record<string, any>} T
 * Reset goes back to the defaults, but for the `lasting` fields. In a slide it goes back to how the slide opened.
 * @param {T} defaults @param {(keyof T)[]} lasting
 */
export function linked(defaults, lasting) {
  const state = signal(defaults);
  const opening = signal(defaults);
  const { differs, forget, ...steps } = historyOf(state);
  /** A signal for each field, for what should not follow the others. */
  const field = /** @type {{[Key in keyof T]: {readonly value: T[Key]}}} */ ({});
  for (const key in defaults) field[key] = computed(() => state.value[key]);

  /** @param {Record<string, unknown>} fields @returns {Partial<T>} */
  function checked(fields) {
    for (const [key, value] of Object.entries(fields)) {
      if (!Object.hasOwn(defaults, key)) throw new Problem(`This page has no setting called “${key}”.`);
      if (defaults[key] !== null && (value === null || kindOf(value) !== kindOf(defaults[key])))
        throw new Problem(`The setting “${key}” must be a ${kindOf(defaults[key])}.`);
    }
    return /** @type {Partial<T>} */ (fields);
  }

  /** Start afresh, with nothing to undo. @param {Partial<T> | null} fields */
  const open = (fields) =>
    batch(() => {
      state.value = opening.value = fields ? { ...defaults, ...fields } : defaults;
      forget();
    });

  function read() {
    try {
      open(readFragment(location.hash, VERSION, (parts) => checked(JSON.parse(unpack(parts.get("s") ?? "")))));
    } catch (error) {
      complain(error);
    }
  }

  /** Every field is written, so that a link outlives a change of defaults. @param {string} page */
  const link = (page) => pageLink(page, state.value === defaults ? {} : state.value);

  let [written, due] = [defaults, 0];
  function write() {
    const here = location.pathname.split("/").at(-1) + location.search;
    if (written !== state.value) history.replaceState(null, "", link(here) ?? here);
    [written, due] = [state.value, performance.now() + SETTLE];
  }

  read();
  written = state.value;
  effect(() => {
    const timer = state.value === written ? undefined : setTimeout(write, due - performance.now());
    return () => clearTimeout(timer);
  });
  addEventListener("popstate", read);
  for (const ending of [...GESTURE_ENDS, "beforeunload"]) addEventListener(ending, write);
  /** @param {Partial<T>} changes */
  const set = (changes) => {
    state.value = { ...state.value, ...changes };
  };
  const fresh = () =>
    embedded ? opening.value : { ...defaults, ...Object.fromEntries(lasting.map((key) => [key, state.value[key]])) };
  const canReset = computed(() => differs(fresh()));
  return { ...steps, defaults, state, field, set, open, checked, link, canReset, reset: () => steps.edit(fresh()) };
}

/** @typedef {ReturnType<typeof linked<any>>} Linked */
