/** Lines against one axis, with a cursor that the student can move. */
import { h } from "ui";
import { band, Chart, level, line, upright } from "#widgets/chart";

/**
 * @typedef {{label: string, xs: number[], ys: number[], spread?: number[], level?: number}} Series
 *   `spread` is the half-width of a band round it, and `level` a dashed line that it should reach.
 */

/** @param {import("#widgets/chart").Scales} scales @param {Series} series @param {string} look */
function marks(scales, { xs, ys, spread, level: goal }, look) {
  const edge = (/** @type {number} */ sign) => ys.map((value, at) => value + sign * (spread?.[at] ?? 0));
  return [
    spread && band(scales, xs, edge(-1), edge(1), look),
    goal !== undefined && level(scales, goal, `dashed ${look}`),
    line(scales, xs, ys, look),
  ];
}

/**
 * @param {{title: string, x: import("#widgets/chart").Axis, y: import("#widgets/chart").Axis, series: Series[],
 *   cursor?: number | null, onPick?: (x: number) => void}} props
 */
export const Plot = ({ series, cursor = null, onPick, ...axes }) =>
  h(Chart, {
    ...axes,
    legend: series.flatMap(({ label }, index) => (label ? { label, look: `series-${index}` } : [])),
    onPoint: onPick && (({ x }) => onPick(x)),
    draw: (scales) => [
      series.map((one, index) => marks(scales, one, `series-${index}`)),
      cursor !== null && upright(scales, cursor, "now"),
    ],
  });
