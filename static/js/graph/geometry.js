/** Points, boxes and the curves between them. */

/** @param {Box} a @param {Box} b */
export const overlap = (a, b, gap = 0) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 + gap && Math.abs(a.y - b.y) < (a.height + b.height) / 2 + gap;

/** @param {Box} box @param {Point} point */
export const contains = (box, point, gap = 0) =>
  Math.abs(box.x - point.x) < box.width / 2 + gap && Math.abs(box.y - point.y) < box.height / 2 + gap;

/** The smallest box round them all. @param {Box[]} boxes @returns {Box} */
export function bounds(boxes) {
  const xs = boxes.flatMap(({ x, width }) => [x - width / 2, x + width / 2]);
  const ys = boxes.flatMap(({ y, height }) => [y - height / 2, y + height / 2]);
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
}

/** @param {Point} a @param {Point} b @param {number} t @returns {Point} */
const mix = (a, b, t) => ({ x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t });

/** @param {Link} link @param {number} t */
export const pointOn = ({ start, bend, end }, t) => mix(mix(start, bend, t), mix(bend, end, t), t);

/** The unit vector along a link. @param {Link} link @param {number} t @returns {Point} */
export function directionOn({ start, bend, end }, t) {
  const [a, b] = [mix(start, bend, t), mix(bend, end, t)];
  const length = Math.hypot(b.x - a.x, b.y - a.y) || 1;
  return { x: (b.x - a.x) / length, y: (b.y - a.y) / length };
}

/** In degrees. @param {Link} link @param {number} t */
export function angleOn(link, t) {
  const { x, y } = directionOn(link, t);
  return (Math.atan2(y, x) * 180) / Math.PI;
}

/** @param {Link} link */
export const lengthOf = ({ start, end }) => Math.hypot(end.x - start.x, end.y - start.y);

/** @param {Link} link @returns {Link} */
export const reversed = ({ from, to, start, bend, end }) => ({ from: to, to: from, start: end, bend, end: start });

/** The SVG path of a link as far as `t`. @param {Link} link */
export function pathOf(link, t = 1) {
  const [start, bend, end] = [link.start, mix(link.start, link.bend, t), pointOn(link, t)];
  return `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${end.x} ${end.y}`;
}

/** Points along a link, close enough that no box slips between two. @param {Link} link */
export function samples(link) {
  const count = Math.min(Math.ceil(lengthOf(link) / 10) + 1, 80);
  return Array.from({ length: count + 1 }, (_, index) => pointOn(link, index / count));
}

/** Where a line from a box's centre towards a point leaves it. @param {Box} box @param {Point} point */
function exit(box, point) {
  const reach = Math.max(
    Math.abs(point.x - box.x) / (box.width / 2 + 3),
    Math.abs(point.y - box.y) / (box.height / 2 + 3),
  );
  return mix(box, point, 1 / Math.max(reach, 1));
}

/**
 * The ends of a link. Between boxes in different rows or columns it joins the sides that face each other, so that it
 * stays in the gap; otherwise it aims from centre to centre.
 * @param {Box} a @param {Box} b @param {boolean | null} across whether the diagram reads from left to right, or null if it has no rows
 */
function ends(a, b, across) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const [gapX, gapY] = [Math.abs(dx) - (a.width + b.width) / 2, Math.abs(dy) - (a.height + b.height) / 2];
  const slide = (/** @type {number} */ distance, /** @type {number} */ side) =>
    side * 0.4 * Math.tanh(distance / side / 2);
  /** @param {Box} box @param {number} sign */
  const port = (box, sign) =>
    (across ? gapX <= 20 : gapY > 20)
      ? { x: box.x + sign * slide(dx, box.width), y: box.y + sign * Math.sign(dy) * (box.height / 2 + 3) }
      : { x: box.x + sign * Math.sign(dx) * (box.width / 2 + 3), y: box.y + sign * slide(dy, box.height) };
  return across !== null && Math.max(gapX, gapY) > 20 ? [port(a, 1), port(b, -1)] : [exit(a, b), exit(b, a)];
}

const BENDS = [50, -50, 110, -110, 180, -180, 260, -260, 360, -360];

/**
 * A straight link, or else the gentlest curve that passes behind the fewest other boxes.
 * @param {Map<string, Box>} boxes @param {string} from @param {string} to @param {boolean | null} across @returns {Link}
 */
export function connect(boxes, from, to, across) {
  const [a, b] = /** @type {Box[]} */ ([boxes.get(from), boxes.get(to)]);
  const [start, end] = ends(a, b, across);
  const straight = { from, to, start, bend: mix(start, end, 0.5), end };
  const region = bounds([a, b]);
  const near = [...boxes.values()].filter((box) => box !== a && box !== b && overlap(box, region, 180));
  const crossings = (/** @type {Link} */ link) => {
    const points = samples(link);
    return near.filter((box) => points.some((point) => contains(box, point, 4))).length;
  };
  let [best, fewest] = [straight, near.length > 30 ? 0 : crossings(straight)];
  const [along, middle] = [directionOn(straight, 0), mix(a, b, 0.5)];
  for (const offset of BENDS) {
    if (!fewest) break;
    const bend = { x: middle.x - along.y * offset, y: middle.y + along.x * offset };
    const curved = { from, to, start: exit(a, bend), bend, end: exit(b, bend) };
    const count = crossings(curved);
    if (count < fewest) [best, fewest] = [curved, count];
  }
  return best;
}

/** @param {Map<string, Box>} boxes @param {[string, string][]} arcs */
export function connectAll(boxes, arcs, inRows = true) {
  const forwards = (/** @type {"x" | "y"} */ axis) =>
    arcs.filter(([from, to]) => (boxes.get(to)?.[axis] ?? 0) > (boxes.get(from)?.[axis] ?? 0) + 60).length;
  const across = inRows ? forwards("x") > forwards("y") : null;
  return arcs.map(([from, to]) => connect(boxes, from, to, across));
}
