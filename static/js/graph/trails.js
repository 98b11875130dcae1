/** The trails between two variables, each open or blocked, with a mark on the variable that decides it. */
import { html } from "ui";
import { classes } from "#format";
import { linksAlong } from "#graph/arcs";
import { pathOf } from "#graph/geometry";
import { diagram } from "#graph/network-diagram";
import { chosenTrail, verdict } from "#state/independence";

/** An arc takes the look of the chosen trail, or else of an open one, or else of a blocked one. */
export function Trails() {
  const [now, trails] = [diagram.value, verdict.value?.found?.trails ?? []];
  const chosen = trails[chosenTrail.value];
  if (!now || !chosen) return null;
  const drawn = new Set();
  return [chosen, ...trails].map((trail, rank) => {
    const links = linksAlong(now, trail.variables).filter((link) => !drawn.has(link) && drawn.add(link));
    return html`
      <g class=${classes("trail", trail.open ? "open" : "blocked", rank === 0 && "chosen")} aria-hidden="true">
        ${links.map((link) => html`<path d=${pathOf(link)} />`)}
      </g>`;
  });
}

/** What a variable does to the chosen trail, in a word or two. @param {string} name */
export function junctionOf(name) {
  const junctions = verdict.value?.found?.trails[chosenTrail.value]?.junctions ?? [];
  const own = junctions.find(({ variable }) => variable === name);
  if (own) return `${own.rule}: ${own.open ? "open" : "blocks"}`;
  return junctions.some(({ descendant }) => descendant === name) ? "opens a collider" : "";
}
