/** Shading behind cards: the halves E⁺ and E⁻ that the selected variable splits the network into, or a clique. */

import { computed, h, html } from "ui";
import { group, selected } from "#graph/focus";
import { pathOf } from "#graph/geometry";
import { diagram } from "#graph/network-diagram";
import { working } from "#state/working";

export const halves = computed(() =>
  Object.entries((selected.value && working.value?.shade) || {}).filter(([, names]) => names.length),
);

/** A wash of colour round some variables, and along the arcs between them and any `centre`.
 * @param {{kind: string, names: string[], centre?: string | null}} props */
function Shade({ kind, names, centre }) {
  const now = diagram.value;
  if (!now || !names.length) return null;
  const [margin, inside] = [now.compact ? 7 : 18, new Set([...names, centre])];
  const links = now.links.filter(({ from, to }) => inside.has(from) && inside.has(to));
  const boxes = names.flatMap((name) => now.boxes.get(name) ?? []);
  return html`
    <g class="half ${kind}" data-half=${centre && kind} aria-hidden="true">
      ${links.map((link) => html`<path d=${pathOf(link)} stroke-width=${2.4 * margin} />`)}
      ${boxes.map(({ x, y, width, height }) => html`<rect x=${x - width / 2} y=${y - height / 2} width=${width} height=${height} rx="6" stroke-width=${2 * margin} />`)}
    </g>
    ${boxes
      .slice(0, centre && !now.compact ? 40 : 0)
      .map(
        ({ x, y, width, height }) =>
          html`<text class="half-name ${kind}" x=${x - width / 2 + 4} y=${y - height / 2 - 4} aria-hidden="true">${kind === "pi" ? "E⁺" : "E⁻"}</text>`,
      )}`;
}

export const Halves = () => halves.value.map(([kind, names]) => h(Shade, { kind, names, centre: selected.value }));

export const Group = () => html`<g class="group">${h(Shade, group.value)}</g>`;
