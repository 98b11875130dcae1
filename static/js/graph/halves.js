/** The two halves that the selected variable splits the network into: E⁺ in π's colour and E⁻ in λ's. */

import { computed, html } from "ui";
import { selected } from "#graph/focus";
import { pathOf } from "#graph/geometry";
import { diagram } from "#graph/network-diagram";
import { working } from "#state/working";

export const halves = computed(() =>
  Object.entries((selected.value && working.value?.shade) || {}).filter(([, names]) => names.length),
);

export function Halves() {
  const now = diagram.value;
  if (!now) return null;
  const margin = now.compact ? 7 : 18;
  return halves.value.map(([kind, names]) => {
    const members = new Set(names);
    const inside = (/** @type {string} */ name) => members.has(name) || name === selected.value;
    const boxes = names.flatMap((name) => now.boxes.get(name) ?? []);
    return html`
      <g class="half ${kind}" data-half=${kind} aria-hidden="true">
        ${now.links.filter(({ from, to }) => inside(from) && inside(to)).map((link) => html`<path d=${pathOf(link)} stroke-width=${2.4 * margin} />`)}
        ${boxes.map(({ x, y, width, height }) => html`<rect x=${x - width / 2} y=${y - height / 2} width=${width} height=${height} rx="6" stroke-width=${2 * margin} />`)}
      </g>
      ${boxes
        .slice(0, now.compact ? 0 : 40)
        .map(
          ({ x, y, width, height }) =>
            html`<text class="half-name ${kind}" x=${x - width / 2 + 4} y=${y - height / 2 - 4} aria-hidden="true">${kind === "pi" ? "E⁺" : "E⁻"}</text>`,
        )}`;
  });
}
