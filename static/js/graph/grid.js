/** A large Markov field whose variables stand in rows and columns. From afar it is a picture, a cell per variable. */
import { computed, signal } from "ui";
import { network } from "#state/work";

const FEWEST = 37;
const MOST_CELLS = 2500;

/** The distance between cells, which leaves room for a card and its messages when zoomed in. */
export const PITCH = 330;

/** Each variable's column and row, or null if this is no such field. @param {Network} network */
export function cellsOf({ variables, factors }) {
  if (
    !factors ||
    variables.length < FEWEST ||
    variables.length > MOST_CELLS ||
    !variables.every(({ position }) => position)
  )
    return null;
  const [xs, ys] = [0, 1].map((axis) =>
    [...new Set(variables.map(({ position }) => position?.[axis] ?? 0))].sort((a, b) => a - b),
  );
  const cells = new Map(
    variables.map(({ name, position: [x, y] = [0, 0] }) => [name, { x: xs.indexOf(x), y: ys.indexOf(y) }]),
  );
  const names = new Map([...cells].map(([name, { x, y }]) => [`${x} ${y}`, name]));
  if (names.size < cells.size || xs.length * ys.length > 2 * cells.size) return null;
  const extent = {
    x: ((xs.length - 1) * PITCH) / 2,
    y: ((ys.length - 1) * PITCH) / 2,
    width: xs.length * PITCH,
    height: ys.length * PITCH,
  };
  return { cells, extent, at: (/** @type {Point} */ { x, y }) => names.get(`${x} ${y}`) };
}

export const grid = computed(() => cellsOf(network.value));

const pointedCell = signal("");

/** The cell under the pointer or the keyboard's cursor. */
export const cursor = computed(() =>
  grid.value?.cells.has(pointedCell.value) ? pointedCell.value : network.value.variables[0]?.name,
);

/** @param {string | undefined} name */
export function pointAt(name) {
  if (name !== undefined) pointedCell.value = name;
}
