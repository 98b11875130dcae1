/** Where the boxes of a diagram go. */

import { Graph, layout } from "dagre";
import { bounds } from "#graph/geometry";
import { gridsFor, heightsOf, pack } from "#graph/packing";

/** The least zoom at which a generous layout is still preferred. */
export const READABLE = 0.85;

/** A grid that reads downwards has room for labels between its ranks, which is worth this much shrinking. */
const DOWNWARDS = 1.15;

const MOST_STRETCH = 1.6;

/** Roomy diagrams leave space for the numbers on every arc. */
const GAPS = {
  roomy: { TB: { nodesep: 250, ranksep: 118 }, LR: { nodesep: 70, ranksep: 200 } },
  narrow: { TB: { nodesep: 90, ranksep: 125 }, LR: { nodesep: 130, ranksep: 185 } },
  snug: { TB: { nodesep: 50, ranksep: 62 }, LR: { nodesep: 44, ranksep: 84 } },
  tight: { TB: { nodesep: 14, ranksep: 34 }, LR: { nodesep: 9, ranksep: 38 } },
};

/** @typedef {"TB" | "LR"} Direction */

/**
 * @param {Map<string, Size>} sizes @param {[string, string][]} arcs
 * @param {keyof typeof GAPS} spacing @param {Direction} direction
 * @returns {Map<string, Box>}
 */
export function layered(sizes, arcs, spacing, direction) {
  const graph = new Graph();
  const ids = new Map([...sizes.keys()].map((name, index) => [name, `n${index}`]));
  const id = (/** @type {string} */ name) => ids.get(name) ?? "";
  graph.setGraph({ rankdir: direction, edgesep: 8, ...GAPS[spacing][direction] });
  for (const [name, { width, height }] of sizes) graph.setNode(id(name), { width, height });
  for (const [from, to] of arcs) graph.setEdge(id(from), id(to), {});
  layout(graph);
  return inReadingOrder(
    sizes,
    [...sizes.keys()].map((name) => graph.node(id(name))),
    direction,
  );
}

/**
 * Boxes at these centres, mirrored if that puts earlier variables first.
 * @param {Map<string, Size>} sizes @param {Point[]} centres @param {Direction} direction
 */
function inReadingOrder(sizes, centres, direction) {
  const across = direction === "TB" ? "x" : "y";
  const lean = centres.reduce((sum, centre, index) => sum + centre[across] * (index - (centres.length - 1) / 2), 0);
  return new Map(
    [...sizes].map(([name, { width, height }], index) => {
      const box = { x: centres[index].x, y: centres[index].y, width, height };
      return [name, lean < 0 ? { ...box, [across]: -box[across] } : box];
    }),
  );
}

/** The zoom at which a box just fits a window. @param {Size} box @param {Size} window */
export function fitting(box, window) {
  const margins = Math.min(window.width, window.height) * 0.06;
  return Math.max(0.01, Math.min((window.width - margins) / box.width, (window.height - margins) / box.height));
}

/** @param {Map<string, Box>} boxes @param {Size} window */
export const zoomFor = (boxes, window) => fitting(bounds([...boxes.values()]), window);

/**
 * Boxes at given positions, scaled until the nearest two are `gap` apart, and then if `squeezed` brought as close again
 * vertically, since cards are wider than they are tall. Null if two coincide.
 * @param {Map<string, Box>} boxes @param {number} gap @param {boolean} squeezed
 */
export function spread(boxes, gap, squeezed) {
  const all = [...boxes.values()];
  /** The largest of a measure over all pairs, given the scales that would part them across or down.
   * @param {(across: number, down: number) => number} measure */
  const most = (measure) => {
    let found = 0;
    for (const [index, a] of all.entries()) {
      for (const b of all.slice(index + 1)) {
        const across = ((a.width + b.width) / 2 + gap) / Math.abs(a.x - b.x);
        found = Math.max(found, measure(across, ((a.height + b.height) / 2 + gap) / Math.abs(a.y - b.y)));
      }
    }
    return found;
  };
  const wide = most(Math.min);
  const tall = squeezed
    ? Math.max(
        0.4 * wide,
        most((across, down) => (across > wide ? down : 0)),
      )
    : wide;
  if (!Number.isFinite(wide)) return null;
  return new Map([...boxes].map(([name, box]) => [name, { ...box, x: box.x * wide, y: box.y * tall }]));
}

/** Points round an ellipse of the window's shape, clockwise from the top. @param {string[]} names @param {Size} window */
export const ring = (names, { width, height }) =>
  new Map(
    names.map((name, index) => {
      const angle = (2 * Math.PI * index) / names.length;
      return [name, { x: width * Math.sin(angle), y: -height * Math.cos(angle) }];
    }),
  );

/** @typedef {{compact: boolean, boxes: Map<string, Box>}} Layout */

/** A compact layout's rows or columns, moved apart into room that the window has to spare, where messages can use it.
 * @param {Layout & {direction?: Direction}} layout @param {Size} window @returns {Layout} */
export function stretched({ compact, boxes, direction = "TB" }, window) {
  const [axis, side] =
    direction === "TB" ? /** @type {const} */ (["y", "height"]) : /** @type {const} */ (["x", "width"]);
  const centres = [...boxes.values()].map((box) => box[axis]);
  const spare = (0.85 * window[side]) / zoomFor(boxes, window) - bounds([...boxes.values()])[side];
  const factor =
    compact && spare > 0 ? Math.min(1 + spare / (Math.max(...centres) - Math.min(...centres)), MOST_STRETCH) : 1;
  return { compact, boxes: new Map([...boxes].map(([name, box]) => [name, { ...box, [axis]: factor * box[axis] }])) };
}

/** @template T @param {() => T} compute @returns {() => T} */
function once(compute) {
  /** @type {T[]} */
  const kept = [];
  return () => {
    if (!kept.length) kept.push(compute());
    return kept[0];
  };
}

/**
 * Every grid that the cards could be packed into, with the room it takes. Packing waits until one is chosen.
 * @param {Map<string, Size>} sizes @param {[string, string][]} arcs @param {Direction} direction
 */
function grids(sizes, arcs, direction) {
  const names = [...sizes.keys()];
  const pairs = arcs.map((arc) => arc.map((name) => names.indexOf(name)));
  const cell = bounds([...sizes.values()].map(({ width, height }) => ({ x: 0, y: 0, width, height })));
  const { nodesep, ranksep } = GAPS.tight[direction];
  const at = (/** @type {number} */ rank, /** @type {number} */ place) =>
    direction === "TB"
      ? { x: place * (cell.width + nodesep), y: rank * (cell.height + ranksep) }
      : { x: rank * (cell.width + ranksep), y: place * (cell.height + nodesep) };
  return gridsFor(names.length, Math.max(...heightsOf(names.length, pairs))).map(([ranks, width]) => ({
    extent: bounds([cell, { ...cell, ...at(ranks - 1, width - 1) }]),
    appeal: direction === "TB" ? DOWNWARDS : 1,
    make: once(() => {
      const centres = pack(names.length, pairs, ranks, width)?.map(({ rank, place }) => at(rank, place));
      return centres && { compact: true, boxes: inReadingOrder(sizes, centres, direction) };
    }),
  }));
}

/**
 * Chooses the most generous layout that can still be read in a window, or else the one that needs least shrinking.
 * @param {(compact: boolean) => Map<string, Size>} sizes @param {[string, string][]} arcs
 * @param {boolean} levelled whether its ranks mean something, so that they must be kept
 * @returns {(window: Size) => Layout}
 */
export function chooser(sizes, arcs, levelled = false) {
  const count = sizes(true).size;
  /** @type {Direction[]} */
  const directions = count <= 150 ? ["TB", "LR"] : ["TB"];
  /** @param {boolean} compact @param {keyof typeof GAPS} spacing */
  const layouts = (compact, spacing) =>
    directions.map((direction) =>
      once(() => ({ compact, direction, boxes: layered(sizes(compact), arcs, spacing, direction) })),
    );
  const [[roomy, roomyAcross], [narrow]] = [layouts(false, "roomy"), layouts(false, "narrow")];
  const generous =
    count <= 16 ? [roomy, narrow, roomyAcross, ...layouts(true, "narrow"), ...layouts(true, "snug")] : [];
  const tight = layouts(true, "tight");
  const packed = !levelled && count > 10 ? directions.flatMap((direction) => grids(sizes(true), arcs, direction)) : [];
  return (window) => {
    const zoom = (/** @type {() => Layout} */ make) => zoomFor(make().boxes, window);
    const readable = generous.find((make) => zoom(make) >= READABLE);
    if (readable) return stretched(readable(), window);
    const ranked = packed.toSorted(
      (a, b) => b.appeal * fitting(b.extent, window) - a.appeal * fitting(a.extent, window),
    );
    /** @param {number} least */
    const packedAbove = (least) => ranked.find(({ extent, make }) => fitting(extent, window) > least && make())?.make();
    const layers = () => tight.reduce((best, make) => (zoom(make) > 1.04 * zoom(best) ? make : best));
    if (count > 150) return packedAbove(0) ?? layers()();
    return (zoom(layers()) < 1 && packedAbove(1.05 * zoom(layers()))) || stretched(layers()(), window);
  };
}
