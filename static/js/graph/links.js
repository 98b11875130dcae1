/** The lines of a diagram. */

import { html } from "ui";
import { angleOn, pathOf, pointOn, reversed } from "#graph/geometry";

/** @param {string} from @param {string} to */
export const keyOf = (from, to) => JSON.stringify([from, to]);

/** Every link in both directions, by its ends. @param {Diagram} diagram */
export const routesOf = ({ links }) =>
  new Map(links.flatMap((link) => [link, reversed(link)]).map((link) => [keyOf(link.from, link.to), link]));

/** @param {Link} link */
const arrowhead = (link) =>
  html`<path class="head" d="M0 0-11 5v-10z" transform="translate(${link.end.x} ${link.end.y}) rotate(${angleOn(link, 1)})" />`;

/** @param {{links: Link[], directed: boolean}} props */
export const Links = ({ links, directed }) => html`
  <g class="links" aria-hidden="true">
    ${links.map((link) => html`<g><path class="line" d=${pathOf(link, directed ? 0.98 : 1)} />${directed && arrowhead(link)}</g>`)}
  </g>`;

/** A short bar across a link. @param {Link} link @param {number} t @param {string} look */
export function crossbar(link, t, look) {
  const { x, y } = pointOn(link, t);
  return html`<path class=${look} d="M0-7v14" transform="translate(${x} ${y}) rotate(${angleOn(link, t)})" />`;
}
