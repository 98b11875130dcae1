/** How wide text is, since SVG cannot wrap or clip it by itself. */

const MOST_KNOWN = 50_000;

/** @type {Map<string, number>} */
const known = new Map();
const context = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** @param {string} text @param {number} size @param {number} weight */
export function widthOf(text, size, weight = 400) {
  const key = `${weight} ${size}px ${text}`;
  if (known.size > MOST_KNOWN) known.clear();
  if (!known.has(key)) {
    context.font = `${weight} ${size}px Inter, system-ui, sans-serif`;
    known.set(key, context.measureText(text).width);
  }
  return known.get(key) ?? 0;
}

/** The text, cut short with an ellipsis if it is wider than `room`. @param {string} text @param {number} room @param {number} size */
export function fitted(text, room, size, weight = 400) {
  if (widthOf(text, size, weight) <= room + 0.5) return text;
  const characters = [...text].slice(0, 80);
  while (characters.length > 1 && widthOf(`${characters.join("")}…`, size, weight) > room) characters.pop();
  return `${characters.join("").trimEnd()}…`;
}

/** The text on one line or two. @param {string} text @param {number} room @param {number} size */
export function wrapped(text, room, size, weight = 400) {
  const words = text.split(" ");
  let count = words.length;
  while (count > 1 && widthOf(words.slice(0, count).join(" "), size, weight) > room) count--;
  const lines = [words.slice(0, count), words.slice(count)].filter((line) => line.length);
  return lines.map((line) => fitted(line.join(" "), room, size, weight));
}
