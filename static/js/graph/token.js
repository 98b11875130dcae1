/** A variable in a question of independence. Only the graph matters there, so it shows its part instead of its bars. */
import { html, useComputed } from "ui";
import { classes, titleOf } from "#format";
import { fitted } from "#graph/text";
import { junctionOf } from "#graph/trails";
import { pick, roleOf } from "#state/independence";
import { pressable } from "#widgets/controls";

/** @param {{variable: Variable, box: Box}} props */
export function Token({ variable, box: { x, y, width, height } }) {
  const { name } = variable;
  const [role, junction] = [useComputed(() => roleOf(name)).value, useComputed(() => junctionOf(name)).value];
  const lines = [role, junction].filter(Boolean);
  const picked = role === "asked about" || role === "given";
  const top = height / 2 + 6 - 8 * lines.length;
  return html`
    <g class=${classes("token", picked ? role : role && "near-by", junction.endsWith("blocks") ? "blocked" : junction && "open")}
      transform="translate(${x - width / 2} ${y - height / 2})" aria-pressed=${picked} ...${pressable(() => pick(name))}>
      <rect class="paper" width=${width} height=${height} rx="14" />
      <text class="title" x=${width / 2} y=${top}>${fitted(titleOf(variable), width - 12, 17, 650)}</text>
      ${lines.map((line, index) => html` <text class=${line === role ? "role" : "junction"} x=${width / 2} y=${top + 17 + 15 * index}>${line}</text>`)}
    </g>`;
}
