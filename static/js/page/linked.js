/** A page's whole state, kept in its address as `#v=1&s=STATE`. */
import { computed, effect, signal } from "ui";
import { historyOf } from "#page/history";
import { Problem } from "#source/http";
import { GESTURE_ENDS, LONGEST, pack, readFragment, SETTLE, unpack } from "#state/packing";
import { notice } from "#state/view";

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
 * @param {T} defaults
 */
export function linked(defaults) {
  const state = signal(defaults);
  const steps = historyOf(state);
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

  function read() {
    try {
      const fields = readFragment(location.hash, VERSION, (parts) => checked(JSON.parse(unpack(parts.get("s") ?? ""))));
      state.value = fields ? { ...defaults, ...fields } : defaults;
      steps.forget();
    } catch (error) {
      notice.value = { text: /** @type {Problem} */ (error).message, bad: true };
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
  return { ...steps, defaults, state, field, set, checked, link, reset: () => (state.value = defaults) };
}

/** @typedef {ReturnType<typeof linked<any>>} Linked */
