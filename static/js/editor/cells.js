/** The entries of a table as people type them. An entry that is not a number yet is kept as its text, or as null. */

/** As in the engine, a row this close to summing to 1 is rescaled. */
const TOLERANCE = 0.02 + 1e-12;
const DECIMAL = String.raw`(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?`;
const WRITTEN = new RegExp(`^(?<top>${DECIMAL})(?:(?<percent>%)|/(?<bottom>${DECIMAL}))?$`, "i");

/** 0.25, 0,25, 25% and 1/4 are all a quarter. @param {string} text @returns {Cell} */
export function parseCell(text) {
  const { top, percent, bottom = "1" } = WRITTEN.exec(text.trim().replace(/\s*([/%])\s*/, "$1"))?.groups ?? {};
  const value = Number(top?.replace(",", ".")) / Number(bottom.replace(",", "."));
  if (!Number.isFinite(value)) return text.trim() || null;
  return percent ? tidy(value / 100) : value;
}

/** Without the noise that subtracting and dividing leave. @param {number} value */
export const tidy = (value) => Number(value.toPrecision(13));

/** @param {Cell} cell */
export const showCell = (cell) => (typeof cell === "number" ? String(Number(cell.toPrecision(8))) : (cell ?? ""));

/** @param {Cell[]} cells @returns {cells is number[]} */
const allNumbers = (cells) => cells.every((cell) => typeof cell === "number");

/** NaN unless all are numbers. @param {Cell[]} cells */
export const total = (cells) => (allNumbers(cells) ? cells.reduce((sum, cell) => sum + cell, 0) : Number.NaN);

/** Why a row cannot be used yet, or "". @param {Cell[]} row @param {boolean} distribution whether it must sum to 1 */
export function faultIn(row, distribution) {
  const text = row.find((cell) => typeof cell === "string");
  if (text) return `“${text}” is not a ${distribution ? "probability" : "weight"}`;
  if (row.includes(null)) return "an entry is missing";
  return distribution && Math.abs(total(row) - 1) > TOLERANCE ? `it sums to ${showCell(total(row))}, not 1` : "";
}

/** The row with its last entry making up the rest, if the others leave any. @param {Cell[]} row */
export function completed(row) {
  const rest = Number((1 - total(row.slice(0, -1))).toFixed(12));
  return rest >= 0 ? row.with(-1, rest) : row;
}

/** @param {Cell[]} row */
export const rescaled = (row) => (allNumbers(row) && total(row) > 0 ? row.map((cell) => tidy(cell / total(row))) : row);

/** Lines of CSV. `1,0` is two entries where a row has to sum to 1, since nobody writes a lone 1 that way. */
const COMMAS = /\d\.\d*,|,\d*\.\d|,\S+,\d|^\s*1,0\s*$/m;

/** The cells of a block from a spreadsheet, or of numbers set apart by semicolons, commas or spaces. @param {string} text */
export function parseBlock(text) {
  const lines = text.split(/\r\n|\r|\n/);
  const filled = (/** @type {string} */ line) => line.trim() !== "";
  const separator =
    ["\t", ";"].find((each) => text.includes(each)) ?? (COMMAS.test(text) ? /\s*,\s*/ : /,?\s+(?![\s/%])(?<!\/\s+)/);
  return lines
    .slice(lines.findIndex(filled), lines.findLastIndex(filled) + 1)
    .map((line) => (separator === "\t" ? line : line.trim()).split(separator).map(parseCell));
}
