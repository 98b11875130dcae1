/** Numbers and names as the page writes them. */

/** Halves round up, as they do by hand and in the engine's working. */
const NUDGE = 1 + 1e-12;

/**
 * value × 10^exponent to a few significant figures.
 * @param {Figure} number
 */
export function figure({ value, exponent = 0 }, figures = 4) {
  if (Number.isNaN(value)) return "?";
  if (!exponent && Number.isInteger(value) && Math.abs(value) < 1e6) return String(value);
  const [mantissa, power] = (value * NUDGE)
    .toExponential(figures - 1)
    .split("e")
    .map(Number);
  const total = power + exponent;
  return value === 0 || (total >= -4 && total < 6) ? String(Number(`${mantissa}e${total}`)) : `${mantissa}e${total}`;
}

/** exp(log), even where a float could not hold it. @param {number} log @returns {Figure} */
export function fromLog(log) {
  const exponent = Number.isFinite(log) ? Math.floor(log / Math.LN10) : 0;
  return { value: Math.exp(log - exponent * Math.LN10), exponent };
}

/** Only what is certain reads 100%, and only what is impossible 0%. @param {number} p */
export function percent(p) {
  if (p === 0 || p === 1) return `${100 * p}%`;
  if (p < 0.0005) return "<0.1%";
  return p >= 0.9995 ? ">99.9%" : `${(100 * p * NUDGE).toFixed(1)}%`;
}

/**
 * A message's numbers, as by hand or normalised.
 * @param {Figures} message @param {Style["figures"]} scale
 */
export function listing({ values, log_scale }, scale, { most = 4, figures = 4 } = {}) {
  if (!values) return "…";
  const shift = scale === "by_hand" ? log_scale : 0;
  const shown = values.slice(0, values.length > most ? most - 1 : most);
  const texts = shown.map((value) => figure(fromLog(Math.log(value) + shift), figures));
  return [...texts, ...(shown.length < values.length ? ["…"] : [])].join(", ");
}

/** @param {string} kind */
export const letter = (kind) => ({ pi: "π", lambda: "λ" })[kind] ?? "m";

/** The class that colours a kind of frame or working. Most kinds have no colour. @param {string | undefined} kind */
export const tone = (kind = "") => (["pi", "lambda", "m", "finding", "marry", "fill"].includes(kind) ? kind : "");

/** @param {Variable} variable */
export const titleOf = (variable) => variable.label ?? variable.name;

/** Class names, from those that are not falsy. @param {...unknown} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** "A", "A and B", "A, B and C", or the first few and a count of the rest. @param {string[]} items */
export function listed(items, most = 5, word = "and") {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} ${word} ${shown.at(-1)}` : shown.join("");
}

/** The parents' states in one row, last parent fastest. @param {{states: string[]}[]} parents @param {number} row */
export function jointStates(parents, row) {
  return parents.map(({ states }, index) => {
    const stride = parents.slice(index + 1).reduce((product, later) => product * later.states.length, 1);
    return states[Math.floor(row / stride) % states.length];
  });
}
