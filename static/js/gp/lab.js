/** The state that both Gaussian process labs have: points, hyper-parameters, a query point and the part in view. */
import { computed, signal } from "ui";
import { ask, post } from "#source/http";
import { notice } from "#state/view";

export const MOST_POINTS = 500;
const GRID = 161;
const USUAL = [-5, 5, -3, 3];

/** A null leaves the choice to the data set. `points` are [x, y] pairs, and `window` is [left, right, bottom, top]. */
export const FROM_DATASET = {
  points: /** @type {number[][] | null} */ (null),
  window: /** @type {number[] | null} */ (null),
  lengthscale: /** @type {number | null} */ (null),
  signal_variance: /** @type {number | null} */ (null),
  noise_variance: /** @type {number | null} */ (null),
  at: /** @type {number | null} */ (null),
};

export const datasets = signal(/** @type {Record<string, GpDataset> | null} */ (null));

export async function loadDatasets() {
  datasets.value = await ask("gp/datasets");
}

/** @param {unknown} value @param {number} otherwise */
const numberOr = (value, otherwise) => (Number.isFinite(value) ? Number(value) : otherwise);

/** @param {unknown} list @param {number} length @returns {list is number[]} */
const isNumbers = (list, length) => Array.isArray(list) && list.length === length && list.every(Number.isFinite);

/** @param {number[]} values @param {number} margin */
function around(values, margin) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const room = margin * (high - low || Math.abs(high) || 1);
  return [low - room, high + room];
}

/** @param {number[]} xs @param {number[]} ys */
function windowOf(xs, ys) {
  const fits = xs.every((x, index) => Math.abs(x) <= USUAL[1] && Math.abs(ys[index]) <= USUAL[3]);
  const spans = [xs, ys].map((values) => Math.max(...values) - Math.min(...values));
  const fills = spans.every((span) => span <= 0 || span >= 0.5);
  return fits && fills ? USUAL : [...around(xs, 0.1), ...around(ys, 0.5)];
}

/** A value to a thousandth of the axis that it lies on. @param {number} value @param {{from: number, to: number}} axis */
export function snapped(value, { from, to }) {
  const power = Math.floor(Math.log10(to - from)) - 3;
  return Number(`${Math.round(Math.min(Math.max(value, from), to) / 10 ** power)}e${power}`);
}

/**
 * @param {import("#page/linked").Linked} page
 * @param {{widen: number, probe: number}} view How much wider than the data it is, and how far across x* starts.
 */
export function createLab(page, { widen, probe }) {
  const { field } = page;
  const dataset = computed(() => Object.entries(datasets.value ?? {}).find(([id]) => id === field.data.value)?.[1]);
  const given = field.points;
  const points = computed(() => {
    if (!Array.isArray(given.value)) return { x: dataset.value?.x ?? [], y: dataset.value?.y ?? [] };
    const pairs = given.value.filter((pair) => isNumbers(pair, 2)).slice(0, MOST_POINTS);
    return { x: pairs.map(([x]) => x), y: pairs.map(([, y]) => y) };
  });
  const hyper = computed(() => {
    const usual = dataset.value?.hyper ?? { lengthscale: 1, signal_variance: 1, noise_variance: 0.1 };
    const chosen = Object.entries(usual).map(([name, value]) => [name, numberOr(field[name].value, value)]);
    return /** @type {GpHyper} */ (Object.fromEntries(chosen));
  });
  const axes = computed(() => {
    const kept = field.window.value;
    const sound = isNumbers(kept, 4) && kept[0] < kept[1] && kept[2] < kept[3];
    const [left, right, bottom, top] = sound ? kept : windowOf(points.value.x, points.value.y);
    const [from, to] = sound ? [left, right] : around([left, right], widen);
    return { x: { from, to, label: "x" }, y: { from: bottom, to: top, label: "f(x)" } };
  });
  /** @param {number} share */
  const across = (share) => axes.value.x.from + share * (axes.value.x.to - axes.value.x.from);
  const grid = computed(() => Array.from({ length: GRID }, (_, index) => across(index / (GRID - 1))));
  const at = computed(() => numberOr(field.at.value, snapped(across(probe), axes.value.x)));
  const data = computed(() => ({ x: points.value.x.map((x) => [x]), y: points.value.y }));
  const dragging = signal(false);

  /** The axes stay as they are, so that a point does not run from the pointer.
   * @param {(pairs: number[][]) => number[][]} change */
  function edit(change, record = page.edit) {
    const { x, y } = axes.value;
    const pairs = change(points.value.x.map((each, index) => [each, points.value.y[index]]));
    if (pairs.length > MOST_POINTS) notice.value = { text: `The limit is ${MOST_POINTS} points.`, bad: true };
    else record({ points: pairs, window: [x.from, x.to, y.from, y.to] });
  }

  /** @param {string} text */
  async function paste(text) {
    /** @type {GpDataset} */
    const { x, y, hyper: guess } = await post("gp/columns", { text });
    const scaled = windowOf(x, y) === USUAL && axes.value.y.to === USUAL[3] ? hyper.value : guess;
    page.edit({ ...FROM_DATASET, ...scaled, points: x.map((each, index) => [each, y[index]]) });
  }

  /** A question that waits for the end of a drag, so as not to slow it, and while anything else is `waiting`.
   * @param {() => object | null} question */
  function afterDrag(question, waiting = () => false) {
    /** @type {object | null} */
    let held = null;
    return () => (held = dragging.value || waiting() ? held : question());
  }

  return {
    ...{ page, points, hyper, axes, grid, at, data, dragging, edit, paste, afterDrag },
    /** The index of the point that Remove removes. */
    chosen: signal(/** @type {number | null} */ (null)),
    /** The grid, and then the query point. */
    query: computed(() => [...grid.value, at.value].map((x) => [x])),
  };
}

/** @typedef {ReturnType<typeof createLab>} Lab */
