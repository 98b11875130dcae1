/** What joins a network's variables: arcs, or a Markov field's edges with a small square for each larger factor. */
import { computed } from "ui";
import { overlap } from "#graph/geometry";
import { network } from "#state/work";

const SQUARE = { width: 20, height: 20 };
/** How far along its spiral a square looks for a roomy spot. */
const ROOMY_TURNS = 70;

/** The key of a factor's square, which no variable's name can equal in practice. @param {string[]} scope */
export const squareOf = (scope) => `\u0000${JSON.stringify(scope.toSorted())}`;

/** The distinct scopes of two or more variables, each in the network's order. */
const scopes = computed(() => {
  const { variables, factors = [] } = network.value;
  const index = new Map(variables.map(({ name }, place) => [name, place]));
  const sorted = factors.map(({ scope }) => scope.toSorted((a, b) => (index.get(a) ?? 0) - (index.get(b) ?? 0)));
  return [...new Map(sorted.filter((scope) => scope.length > 1).map((scope) => [squareOf(scope), scope])).values()];
});

export const hasSquares = computed(() => scopes.value.some((scope) => scope.length > 2));

/** @param {string} from @param {string} to @returns {[string, string]} */
const pair = (from, to) => [from, to];

/** Pairs of variables for a layout to keep close, each pointing forwards. */
export const arcs = computed(() => [
  ...network.value.variables.flatMap(({ name, parents }) => parents.map((parent) => pair(parent, name))),
  ...scopes.value.flatMap(([first, ...rest]) => rest.map((name) => pair(first, name))),
]);

/** The cards with the squares among them, and the pairs to join. @param {Map<string, Box>} cards */
export function joined(cards) {
  const boxes = new Map(cards);
  if (!network.value.factors) return { boxes, pairs: arcs.value.filter((arc) => arc.every((name) => cards.has(name))) };
  const pairs = scopes.value
    .filter((scope) => scope.every((name) => cards.has(name)))
    .flatMap((scope) => {
      if (scope.length === 2) return [pair(scope[0], scope[1])];
      boxes.set(
        squareOf(scope),
        among(
          scope.flatMap((name) => cards.get(name) ?? []),
          [...boxes.values()],
        ),
      );
      return scope.map((name) => pair(squareOf(scope), name));
    });
  return { boxes, pairs };
}

/** The spot nearest the middle of some boxes that leaves room for messages, or failing that is free at all.
 * @param {Box[]} members @param {Box[]} taken */
function among(members, taken) {
  const [x, y] = /** @type {const} */ (["x", "y"]).map(
    (axis) => members.reduce((sum, box) => sum + box[axis], 0) / members.length,
  );
  for (let step = 0; ; step++) {
    const [turn, gap] = step < ROOMY_TURNS ? [step, 64] : [step - ROOMY_TURNS, 22];
    const spot = { ...SQUARE, x: x + 2 * turn * Math.cos(turn), y: y + 2 * turn * Math.sin(turn) };
    if (!taken.some((box) => overlap(box, spot, gap))) return spot;
  }
}
