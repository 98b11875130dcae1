/** Where each message's label goes: beside its arc, clear of cards, arcs and other labels. */
import { bounds, contains, directionOn, overlap, pointOn, reversed, samples } from "#graph/geometry";

/** @typedef {{key: string, link: Link, forward: boolean, size: Size, urgent?: boolean}} Wanted */

/** The cost of a spot that cannot be used. */
const BLOCKED = Infinity;
const ALONG = [0.26, 0.18, 0.36, 0.5, 0.64, 0.76, 0.84];

/** Spots on either side of the arc, nearest its sender first, then further out. @param {Wanted} wanted */
function* spots({ link, forward, size }) {
  const path = forward ? link : reversed(link);
  for (const gap of [13, 5, 24]) {
    for (const t of ALONG) {
      const [point, along] = [pointOn(path, t), directionOn(path, t)];
      const steep = Math.abs(along.y) > 0.3;
      const reach = steep
        ? { x: size.width / 2 + (size.height / 2) * Math.abs(along.x / along.y) + gap, y: 0 }
        : { x: 0, y: size.height / 2 + (size.width / 2) * Math.abs(along.y / along.x) + gap };
      const hand = Math.sign(steep ? -along.y : along.x);
      for (const side of [hand, -hand]) yield { ...size, x: point.x + side * reach.x, y: point.y + side * reach.y };
    }
  }
}

/**
 * Each label takes its best free spot, in order. One that finds none is left out.
 * Only an urgent one may lie on another arc, and only one that is always drawn may widen the frame.
 * @param {Diagram} diagram @param {Wanted[]} labels @param {Box | null} frame labels stay inside it if they can
 * @returns {Map<string, Box>}
 */
export function placeLabels(diagram, labels, frame) {
  /** @type {Map<string, Box>} */
  const places = new Map();
  for (const wanted of labels) {
    const options = [...spots(wanted)];
    const region = bounds(options);
    const cards = [...diagram.boxes.values()].filter((box) => overlap(box, region, 4));
    const solid = [...cards, ...[...places.values()].filter((box) => overlap(box, region, 4))];
    const lines = diagram.links
      .filter((link) => !sameEnds(link, wanted.link) && overlap(extentOf(link), region, 20))
      .flatMap(samples);
    const own = samples(wanted.link);
    const costs = options.map((box, rank) => {
      const covered = solid.reduce((sum, other) => sum + (overlap(box, other, 1) ? BLOCKED : 0), 0);
      const outside = frame ? box.width * box.height - shared(box, frame) : 0;
      const crosses = (/** @type {number} */ gap) => lines.some((point) => contains(box, point, gap));
      const misleading = crosses(1) ? (wanted.urgent ? 120 : BLOCKED) : crosses(20) ? 50 : 0;
      return (
        covered +
        misleading +
        (distance(box, lines) < distance(box, own) ? 80 : 0) +
        (wanted.urgent !== undefined && outside > 200 ? BLOCKED : Math.min(outside / 10, 300)) +
        rank
      );
    });
    const least = Math.min(...costs);
    if (least < BLOCKED) places.set(wanted.key, options[costs.indexOf(least)]);
  }
  return places;
}

/** @param {Point} from @param {Point[]} points */
const distance = (from, points) =>
  Math.sqrt(points.reduce((least, { x, y }) => Math.min(least, (x - from.x) ** 2 + (y - from.y) ** 2), Infinity));

/** @param {Link} a @param {Link} b */
const sameEnds = (a, b) => [a.from, a.to].includes(b.from) && [a.from, a.to].includes(b.to);

/** @param {Link} link */
const extentOf = ({ start, bend, end }) =>
  bounds([start, bend, end].map((point) => ({ ...point, width: 0, height: 0 })));

/** The area that two boxes have in common. @param {Box} a @param {Box} b */
function shared(a, b) {
  const union = bounds([a, b]);
  return Math.max(0, a.width + b.width - union.width) * Math.max(0, a.height + b.height - union.height);
}
