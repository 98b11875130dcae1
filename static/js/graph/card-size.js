/** The measurements of a variable's card. A roomy card has each bar beside its label; a compact one, behind it. */
import { titleOf } from "#format";
import { widthOf } from "#graph/text";

const ROOMY = { pad: 13, head: 37, row: 26, foot: 10, title: 15, text: 13.5, value: 52, bar: 92, least: 208 };
const COMPACT = { pad: 6, head: 24, row: 18, foot: 4, title: 14, text: 13, value: 54, bar: 0, least: 122 };
const LONGEST = { title: 230, state: 130 };

/** @param {Variable} variable @param {boolean} compact @param {boolean} beside whether exact numbers stand beside its own */
export function measure(variable, compact, beside) {
  const scale = { ...(compact ? COMPACT : ROOMY), beside: beside ? 48 : 0 };
  const label = Math.min(Math.max(...variable.states.map((state) => widthOf(state, scale.text))), LONGEST.state);
  const title = Math.min(widthOf(titleOf(variable), scale.title, 650), LONGEST.title);
  const inside = Math.max(title + 22, label + 9 + scale.bar + scale.value + scale.beside);
  const width = Math.ceil(Math.max(scale.least, inside + 2 * scale.pad));
  return { ...scale, compact, label, width, height: scale.head + variable.states.length * scale.row + scale.foot };
}

/** @typedef {ReturnType<typeof measure>} CardSize */
