/** Numbers in sentences and on charts. */
import { figure } from "#format";

/** A few significant figures, with a true minus sign. @param {number} value */
export const brief = (value, figures = 4) => figure({ value }, figures).replace(/^-/, "−");

/** Counts in full, and other amounts to four figures. @param {number} value */
export const amount = (value) =>
  Number.isInteger(value) || value >= 1000 ? Math.round(value).toLocaleString("en") : brief(value);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${amount(count)} ${noun}${count === 1 ? "" : "s"}`;
