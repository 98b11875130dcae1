/**
 * Packs a network into a grid shaped like the window, parents before children, by simulated annealing.
 * A layered layout of the same network ignores the window, and is often too wide for its cards to be read.
 */

const CELLS_PER_CARD = 1.55;
const [MOVES_PER_CARD, MOST_MOVES] = [1000, 400_000];
/** Smaller networks get more fresh starts, so that all take about as long. */
const EFFORT = 1800;
/** A larger network only has its arcs kept short, since counting its crossings would take too long. */
const MOST_UNTANGLED = 60;
const COST = { crossing: 7, behind: 18 };

/** The same numbers on every visit, so that a network always gets the same picture. */
function seeded() {
  let state = 20_170_503;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** For each card, how many cards the longest path from it holds. @param {number} count @param {number[][]} arcs @returns {number[]} */
export function heightsOf(count, arcs) {
  const heights = Array(count).fill(1);
  for (let pass = 0; pass < count && arcs.some(([from, to]) => heights[from] <= heights[to]); pass++) {
    for (const [from, to] of arcs) heights[from] = Math.max(heights[from], heights[to] + 1);
  }
  return heights;
}

/** Grids with enough ranks for the longest path, as [ranks, places in each]. @param {number} count @param {number} depth */
export function gridsFor(count, depth) {
  const shapes = [0.6, 0.8, 1, 1.2, 1.5, 2].map((shape) => Math.round(shape * Math.sqrt(CELLS_PER_CARD * count)));
  const ranks = [depth, depth + 1, depth + 2, depth + 3, depth + 4, ...shapes.filter((each) => each > depth + 4)];
  return ranks.map((each) => [each, Math.ceil((CELLS_PER_CARD * count) / each)]);
}

class Grid {
  /** @param {number} count @param {number[][]} arcs @param {number} ranks @param {number} width */
  constructor(count, arcs, ranks, width) {
    this.arcs = arcs;
    this.width = width;
    this.cells = new Int32Array(ranks * width).fill(-1);
    this.x = new Int32Array(count);
    this.y = new Int32Array(count);
    this.around = Array.from({ length: count }, () => /** @type {number[][]} */ ([]));
    for (const arc of arcs) for (const card of arc) this.around[card].push(arc);
  }

  /** Put each card in the first free cell below its parents, longest paths first. False if one does not fit. */
  fill() {
    const heights = heightsOf(this.x.length, this.arcs);
    for (const card of [...heights.keys()].sort((a, b) => heights[b] - heights[a])) {
      const rank = Math.max(0, ...this.around[card].map(([from]) => (from === card ? 0 : this.y[from] + 1)));
      const cell = this.cells.indexOf(-1, rank * this.width);
      if (cell < 0) return false;
      this.put(card, cell);
    }
    return true;
  }

  /** @param {number} a @param {number} b */
  swap(a, b) {
    const card = this.cells[a];
    this.put(this.cells[b], a);
    this.put(card, b);
  }

  /** @param {number} card or -1 for none @param {number} cell */
  put(card, cell) {
    this.cells[cell] = card;
    if (card < 0) return;
    this.x[card] = cell % this.width;
    this.y[card] = Math.floor(cell / this.width);
  }

  /** Twice the signed area of the triangle of three cards. @param {number} a @param {number} b @param {number} c */
  turn(a, b, c) {
    const { x, y } = this;
    return (x[b] - x[a]) * (y[c] - y[a]) - (y[b] - y[a]) * (x[c] - x[a]);
  }

  /** Whether the arc from a to b passes behind card c. @param {number} a @param {number} b @param {number} c */
  behind(a, b, c) {
    const { x, y } = this;
    const between = (y[c] - y[a]) * (y[c] - y[b]) < 0;
    return between && Math.abs(this.turn(a, b, c)) < 0.5 * Math.abs(y[b] - y[a]) + 0.4 * Math.abs(x[b] - x[a]);
  }

  /** The cost of the lengths and directions of a card's arcs. @param {number} card */
  stretch(card) {
    let cost = 0;
    for (const arc of card < 0 ? [] : this.around[card]) {
      const dx = this.x[arc[1]] - this.x[arc[0]];
      const dy = this.y[arc[1]] - this.y[arc[0]];
      cost += 0.7 * dx * dx + (dy < 1 ? Infinity : 3 * (dy - 1));
    }
    return cost;
  }

  /** The cost of the crossings and the hidden arcs that involve a card. @param {number} card */
  tangle(card) {
    if (card < 0 || this.x.length > MOST_UNTANGLED) return 0;
    let cost = 0;
    for (const arc of this.arcs) if (this.behind(arc[0], arc[1], card)) cost += COST.behind;
    for (const { 0: a, 1: b } of this.around[card]) {
      for (let other = 0; other < this.x.length; other++) if (this.behind(a, b, other)) cost += COST.behind;
      for (const arc of this.arcs) {
        const parted = this.turn(a, b, arc[0]) * this.turn(a, b, arc[1]) < 0;
        if (parted && this.turn(arc[0], arc[1], a) * this.turn(arc[0], arc[1], b) < 0) cost += COST.crossing;
      }
    }
    return cost;
  }

  /** Swap two cells, unless that costs more than `allowed`. @param {number} a @param {number} b @param {number} allowed */
  attempt(a, b, allowed) {
    if (a === b) return;
    const one = this.cells[a];
    const other = this.cells[b];
    const before = this.stretch(one) + this.stretch(other);
    this.swap(a, b);
    const stretched = this.stretch(one) + this.stretch(other) - before;
    if (stretched > allowed + COST.crossing) return this.swap(a, b);
    const tangled = this.tangle(one) + this.tangle(other);
    this.swap(a, b);
    if (stretched + tangled - this.tangle(one) - this.tangle(other) <= allowed) this.swap(a, b);
  }
}

/** @param {Grid} grid @param {() => number} random */
function anneal(grid, random) {
  const [count, { width }] = [grid.x.length, grid];
  const hottest = Math.max(16, count / 2);
  const pick = (/** @type {number} */ choices) => Math.floor(random() * choices);
  const near = (/** @type {number} */ middle, /** @type {number} */ size) =>
    Math.max(0, Math.min(size - 1, middle + pick(3) - 1));
  const moves = Math.min(MOVES_PER_CARD * count, MOST_MOVES);
  for (let move = 0; move < moves; move++) {
    const card = pick(count);
    const beside = grid.around[card][pick(grid.around[card].length)]?.[pick(2)] ?? pick(count);
    const target = near(grid.y[card], grid.cells.length / width) * width + near(grid.x[beside], width);
    const temperature = hottest * (0.5 / hottest) ** (move / moves);
    grid.attempt(grid.y[card] * width + grid.x[card], target, -temperature * Math.log(random()));
  }
  return grid.x.reduce((cost, _, card) => cost + grid.stretch(card) + grid.tangle(card), 0);
}

/**
 * Each card's rank and its place in that rank, or null if they do not fit.
 * @param {number} count @param {number[][]} arcs @param {number} ranks @param {number} width
 */
export function pack(count, arcs, ranks, width) {
  const random = seeded();
  const grids = Array.from({ length: Math.ceil(EFFORT / count ** 2) }, () => new Grid(count, arcs, ranks, width));
  if (!grids.every((grid) => grid.fill())) return null;
  const costs = grids.map((grid) => anneal(grid, random));
  const { x, y } = grids[costs.indexOf(Math.min(...costs))];
  return Array.from(x, (place, card) => ({ place, rank: y[card] }));
}
