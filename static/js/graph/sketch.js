/** A plain drawing of a small graph, for pages that pass no messages along it. */
import { html, useMemo } from "ui";
import { classes, percent } from "#format";
import { angleOn, bounds, connect, connectAll, pathOf, pointOn } from "#graph/geometry";
import { layered, spread, zoomFor } from "#graph/layout";
import { fitted, widthOf } from "#graph/text";
import { useSize } from "#widgets/chart";
import { pressable } from "#widgets/controls";

/**
 * @typedef {{state: string, value: number, was?: number, observed?: boolean}} Bar `was` is marked with a tick.
 * @typedef {{id: string, label?: string, look?: string, bars?: Bar[], position?: number[]}} Node
 * @typedef {{from: string, to: string, label?: string, look?: string, plain?: boolean, name?: string}} Arc
 *   A `plain` arc has no head. One with a `name` can be pressed.
 */

const [HEAD, ROW, LARGEST] = [34, 22, 1.35];
const [PAD, GAP, SHORTEST_BAR, VALUE] = [10, 7, 54, 48];

/** @param {Bar[]} bars */
const labelWidth = (bars) => Math.min(Math.max(...bars.map(({ state }) => widthOf(state, 13))), 72);

/** @param {Node} node */
const sizeOf = ({ id, label = id, bars }) => ({
  width: Math.max(
    bars ? 2 * PAD + labelWidth(bars) + GAP + SHORTEST_BAR + VALUE : 48,
    Math.min(widthOf(label, 15, 650), 190) + 26,
  ),
  height: HEAD + (bars ? bars.length * ROW + 2 : 4),
});

/** As large as its nodes need, or else the window allows. @param {Map<string, Size>} sizes @param {Size} window */
function ring(sizes, window) {
  const widest = Math.max(...[...sizes.values()].map(({ width }) => width));
  const aspect = Math.min(Math.max(window.width / window.height, 0.6), 2);
  const spare = Math.min(window.width / LARGEST - widest - 40, (aspect * window.height) / LARGEST - 140) / 2;
  const across = Math.max((sizes.size * (widest + 64)) / 6.3, widest + 40, spare);
  const down = Math.max(across / aspect, sizes.size * 20, 70);
  return new Map(
    [...sizes].map(([id, size], index) => {
      const angle = (2 * Math.PI * index) / sizes.size;
      return [id, { ...size, x: across * Math.sin(angle), y: -down * Math.cos(angle) }];
    }),
  );
}

/** @param {Node[]} nodes @param {Arc[] | "ring"} by @param {Size} window @param {boolean} tight */
function place(nodes, by, window, tight) {
  const sizes = new Map(nodes.map((node) => [node.id, sizeOf(node)]));
  if (by === "ring") return ring(sizes, window);
  const pairs = by.map(({ from, to }) => /** @type {[string, string]} */ ([from, to]));
  const laid = (/** @type {"TB" | "LR"} */ way) => layered(sizes, pairs, tight ? "tight" : "snug", way);
  const [down, across] = [positioned(nodes) ?? laid("TB"), laid("LR")];
  const best = zoomFor(down, window) < 0.9 && zoomFor(across, window) > 1.15 * zoomFor(down, window) ? across : down;
  return tight ? stretched(best === across ? scaled(across, 1.25, 1) : down, window) : best;
}

/** Spare height goes to the arcs. @param {Map<string, Box>} boxes @param {Size} window */
function stretched(boxes, window) {
  const { width, height } = bounds([...boxes.values()]);
  const by = Math.min(Math.max(window.height / window.width / (height / width), 1), 1.5);
  return scaled(boxes, 1, by);
}

/** @param {Map<string, Box>} boxes @param {number} across @param {number} down */
const scaled = (boxes, across, down) =>
  new Map([...boxes].map(([id, box]) => [id, { ...box, x: box.x * across, y: box.y * down }]));

/** Null unless every node has a position of its own. @param {Node[]} nodes */
function positioned(nodes) {
  if (nodes.length < 2 || !nodes.every(({ position }) => position)) return null;
  const box = (/** @type {Node} */ node) => ({
    ...sizeOf(node),
    x: node.position?.[0] ?? 0,
    y: node.position?.[1] ?? 0,
  });
  return spread(new Map(nodes.map((node) => [node.id, box(node)])), 24, false);
}

/** @param {string} name @param {() => void} press */
const pressed = (name, press) => ({ ...pressable(press), "aria-label": name });

/**
 * It is laid out `by` other arcs than its own, or in a ring, where it must hold still while arcs come and go.
 * @param {{label: string, nodes: Node[], arcs: Arc[], by?: Arc[] | "ring", tight?: boolean, onNode?: (id: string) => void,
 *   onState?: (id: string, state: string) => void, onArc?: (arc: Arc) => void}} props
 */
export function Sketch({ label, nodes, arcs, by = arcs, tight = false, onNode, onState, onArc }) {
  const { ref, ...window } = useSize();
  const shape = JSON.stringify([
    nodes.map((node) => [node.id, sizeOf(node), node.position]),
    by === "ring" || by.map(({ from, to }) => [from, to]),
    window,
  ]);
  const boxes = useMemo(
    () => (window.width && window.height && nodes.length ? place(nodes, by, window, tight) : null),
    [shape],
  );
  if (!boxes) return html`<div class="sketch" ref=${ref} />`;
  const links =
    by === "ring"
      ? arcs.map(({ from, to }) => connect(boxes, from, to, true))
      : connectAll(
          boxes,
          arcs.map(({ from, to }) => [from, to]),
        );
  const extent = bounds([
    ...boxes.values(),
    ...links.map((link) => ({ ...pointOn(link, 0.5), width: 30, height: 20 })),
  ]);
  const [width, height] = /** @type {const} */ (["width", "height"]).map((side) =>
    Math.max(extent[side] + 20, window[side] / LARGEST),
  );
  const spoken = arcs.map(({ from, to, plain }) => `${from} ${plain ? "and" : "to"} ${to}`).join(", ");
  return html`
    <div class="sketch" ref=${ref}>
      <svg viewBox="${extent.x - width / 2} ${extent.y - height / 2} ${width} ${height}"
        role=${onNode || onState || onArc ? "group" : "img"} aria-label="${label}: ${spoken || "no arcs"}">
        ${arcs.map((arc, index) => arcOf(arc, links[index], onArc))}
        ${nodes.map((node) => nodeOf(node, /** @type {Box} */ (boxes.get(node.id)), onNode, onState))}
      </svg>
    </div>`;
}

/** @param {Arc} arc @param {Link} link @param {(arc: Arc) => void} [onArc] */
function arcOf(arc, link, onArc) {
  const middle = pointOn(link, 0.5);
  return html`
    <g class=${classes("sketch-arc", arc.look)} ...${onArc && arc.name && pressed(arc.name, () => onArc(arc))}>
      <path class="reach" d=${pathOf(link)} />
      <path class="shaft" d=${pathOf(link, arc.plain ? 1 : 0.96)} />
      ${!arc.plain && html`<path class="tip" d="M0 0-11 5v-10z" transform="translate(${link.end.x} ${link.end.y}) rotate(${angleOn(link, 1)})" />`}
      ${arc.label && html`<text x=${middle.x} y=${middle.y} dy="0.35em">${arc.label}</text>`}
    </g>`;
}

/** @param {Node} node @param {Box} box @param {(id: string) => void} [onNode] @param {(id: string, state: string) => void} [onState] */
function nodeOf({ id, label = id, look, bars = [] }, { x, y, width, height }, onNode, onState) {
  const [room, left] = [width - 2 * PAD, labelWidth(bars) + GAP];
  const length = room - left - VALUE;
  /** @param {Bar} bar @param {number} index */
  const row = ({ state, value, was, observed = false }, index) => html`
    <g class=${classes("sketch-bar", observed && "finding")} transform="translate(${PAD} ${HEAD - 4 + index * ROW})"
      ...${onState && { ...pressed(`${label} = ${state}, ${percent(value)}`, () => onState(id, state)), "aria-pressed": observed }}>
      <rect class="reach" x="-4" y="-1" width=${room + 8} height=${ROW} rx="4" />
      <rect class="track" x=${left} y="2" width=${length} height=${ROW - 6} rx="3" />
      <rect class="fill" x=${left} y="2" width=${length * value} height=${ROW - 6} rx="3" />
      ${was !== undefined && html`<rect class="was" x=${left + length * was - 1} width="2" height=${ROW - 2} />`}
      <text y="14.5">${fitted(state, left - GAP + 1, 13)}</text>${" "}
      <text class="value" x=${room} y="14.5">${percent(value)}</text>
    </g>`;
  return html`
    <g key=${id} class=${classes("sketch-node", bars.length > 0 && "barred", look)} transform="translate(${x - width / 2} ${y - height / 2})">
      <g ...${onNode && pressed(label, () => onNode(id))}>
        <rect class="outline" width=${width} height=${height} rx=${bars.length ? 10 : 19} />
        <text class="name" x=${bars.length ? PAD : width / 2} y=${bars.length ? 21 : 24}>${fitted(label, width - 14, 15, 650)}</text>
      </g>
      ${bars.map(row)}
    </g>`;
}

/** A network's nodes and arcs. @param {Pick<Network, "variables">} network @returns {{nodes: Node[], arcs: Arc[]}} */
export const graphOf = ({ variables }) => ({
  nodes: variables.map(({ name, label }) => ({ id: name, label })),
  arcs: variables.flatMap(({ name, parents = [] }) => parents.map((from) => ({ from, to: name }))),
});
