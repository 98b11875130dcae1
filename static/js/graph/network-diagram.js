/** The network as boxes and links: where the student put them, where its file did, or else laid out to fit. */

import { computed, signal } from "ui";
import { measure } from "#graph/card-size";
import { arcs, hasSquares, joined } from "#graph/edges";
import { connectAll } from "#graph/geometry";
import { grid, PITCH } from "#graph/grid";
import { chooser, READABLE, ring, spread, stretched, zoomFor } from "#graph/layout";
import { Camera, FAR, remSize } from "#graph/viewport";
import { setup } from "#lecture/setup";
import { replay } from "#state/answer";
import { change, network, variables, work } from "#state/work";

export const room = signal(/** @type {Size | null} */ (null));

/** Ways to draw a file's own positions, most generous first. */
const SPREADS = [
  { compact: false, gap: 125 },
  { compact: true, gap: 150 },
  { compact: true, gap: 90 },
  { compact: true, gap: 90, squeezed: true },
  { compact: true, gap: 34 },
  { compact: true, gap: 34, squeezed: true },
];

const MOST_IN_RING = 10;

const arrangement = computed(() => work.value.arrangement);
export const camera = new Camera(room);

/** Whether exact numbers stand beside approximate ones. It holds through a refusal, so that the cards do. */
const beside = computed(() => (hadExact = replay.value ? Boolean(replay.value.exact) : hadExact));
let hadExact = false;

const sizes = (/** @type {boolean} */ compact) =>
  new Map(network.value.variables.map((variable) => [variable.name, measure(variable, compact, beside.value)]));
const cardSizes = { roomy: computed(() => sizes(false)), compact: computed(() => sizes(true)) };

/** @param {boolean} compact */
export const sizesOf = (compact) => cardSizes[compact ? "compact" : "roomy"].value;

/** @param {Map<string, Point>} positions @param {boolean} compact @returns {Map<string, Box>} */
const placed = (positions, compact) =>
  new Map(
    [...sizesOf(compact)].map(([name, { width, height }]) => [
      name,
      { x: 0, y: 0, ...positions.get(name), width, height },
    ]),
  );

/** @param {Map<string, Point>} positions */
const spreadsOf = (positions) =>
  SPREADS.flatMap(({ compact, gap, squeezed = false }) => {
    const boxes = spread(placed(positions, compact), gap, squeezed);
    return boxes ? [{ compact, boxes }] : [];
  });

/** Layers leave no room for a factor's square, so the cards of a small field that has any stand in a ring round them. */
const automatic = computed(() => {
  const all = network.value.variables;
  const given = new Map(
    all.flatMap(({ name, position }) => (position ? [[name, { x: position[0], y: position[1] }]] : [])),
  );
  const choose = chooser(sizesOf, arcs.value);
  const asGiven = given.size === all.length ? spreadsOf(given) : [];
  const ringed = !asGiven.length && hasSquares.value && all.length <= MOST_IN_RING;
  return (/** @type {Size} */ window) => {
    const layouts = ringed ? spreadsOf(ring([...variables.value.keys()], window)) : asGiven;
    const tightest = layouts.at(-1);
    const layout =
      layouts.find(({ boxes }) => zoomFor(boxes, window) >= READABLE) ?? (tightest && stretched(tightest, window));
    return layout && (all.length > 16 || zoomFor(layout.boxes, window) >= FAR) ? layout : choose(window);
  };
});

/** For an audience the cards are laid out as for a smaller window, and then enlarged. @param {Size} size */
function asRead({ width, height }) {
  const larger = setup.peek().presenter ? Math.max(1, remSize() / 14) : 1;
  return { width: width / larger, height: height / larger };
}

/** The room as of the window's last change. A notice that comes and goes must not rearrange the cards. */
let settled = { key: "", size: room.value };
const steadyRoom = computed(() => {
  const key = `${room.value?.width} ${innerHeight} ${Math.round(Math.log(room.value?.height ?? 1) * 3)}`;
  if (key !== settled.key) settled = { key, size: room.value && asRead(room.value) };
  return settled.size;
});

/** The variable whose neighbours alone are drawn. */
export const centredOn = signal(/** @type {string | null} */ (null));

/** That variable with its Markov blanket, and a way to lay them out. */
export const neighbourhood = computed(() => {
  const centre = centredOn.value;
  if (centre === null || !variables.value.has(centre)) return null;
  const { factors, variables: all } = network.value;
  const scopes = factors?.map(({ scope }) => scope) ?? all.map(({ name, parents }) => [name, ...parents]);
  const near = new Set([centre, ...scopes.filter((scope) => scope.includes(centre)).flat()]);
  const within = arcs.value.filter((arc) => arc.every((name) => near.has(name)));
  return chooser((compact) => new Map([...sizesOf(compact)].filter(([name]) => near.has(name))), within);
});

const whole = computed(() => {
  if (!steadyRoom.value || !network.value.variables.length) return null;
  if (!arrangement.value) return automatic.value(steadyRoom.value);
  const { compact, positions } = arrangement.value;
  return { compact, boxes: placed(positions, compact) };
});

const chosen = computed(() => (steadyRoom.value && neighbourhood.value?.(steadyRoom.value)) ?? whole.value);

/** Where the cards of the whole network are now. @returns {Arrangement} */
export function currentArrangement() {
  if (grid.value)
    return {
      compact: true,
      positions: new Map([...grid.value.cells].map(([name, { x, y }]) => [name, { x: x * PITCH, y: y * PITCH }])),
    };
  const { compact = false, boxes = [] } = whole.value ?? {};
  return arrangement.value ?? { compact, positions: new Map([...boxes].map(([name, { x, y }]) => [name, { x, y }])) };
}

/** The part of the plane in view, in steps of a grid's pitch, and as text so that panning within a step changes nothing. */
const inView = computed(() => {
  const [scale, { x, y }, size] = [camera.scale.value, camera.centre.value, room.value];
  if (!size || scale < FAR) return "";
  const [across, down] = [size.width / scale / 2, size.height / scale / 2];
  return [x - across - PITCH, x + across + PITCH, y - down - PITCH, y + down + PITCH]
    .map((edge) => Math.round(edge / PITCH))
    .join(" ");
});

/** Whether a point is in or near the view. From afar, none is. */
export const isNear = computed(() => {
  const [left, right, top, bottom] = inView.value.split(" ").map((edge) => Number(edge) * PITCH);
  return (/** @type {Point} */ { x, y }) => x >= left && x <= right && y >= top && y <= bottom;
});

/** Of a grid, only the cards near the window are drawn, and none from afar. */
const closeUp = computed(() => {
  const near = [...(grid.value?.cells ?? [])].filter(([, { x, y }]) => isNear.value({ x: x * PITCH, y: y * PITCH }));
  const boxes = near.map(([name, { x, y }]) => {
    const { width = 0, height = 0 } = sizesOf(true).get(name) ?? {};
    return /** @type {[string, Box]} */ ([name, { x: x * PITCH, y: y * PITCH, width, height }]);
  });
  return { compact: true, boxes: new Map(boxes) };
});

/** @type {import("@preact/signals").ReadonlySignal<Diagram | null>} */
export const diagram = computed(() => {
  const now = grid.value ? closeUp.value : chosen.value;
  if (!now?.boxes.size) return null;
  const { boxes, pairs } = joined(now.boxes);
  return { compact: now.compact, boxes, links: connectAll(boxes, pairs, !hasSquares.value) };
});

/** @param {string} name @param {Point} by @param {boolean} continuing */
export function moveCard(name, by, continuing) {
  if (grid.value || neighbourhood.value) return;
  const { compact, positions: before } = currentArrangement();
  const { x = 0, y = 0 } = before.get(name) ?? {};
  const positions = new Map(before).set(name, { x: x + by.x, y: y + by.y });
  change({ arrangement: { compact, positions } }, continuing ? "amend" : "slide");
}
