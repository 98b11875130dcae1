/** The experts, their combinations beside the full GP, and what the number of experts does to variance and time. */

import { h, html } from "ui";
import { committee, count, lab, MOST_EXPERTS, page, RULES, TIMED_POINTS, timing, variances } from "#experts/state";
import { curve, outline } from "#gp/curve";
import { Points, queryHandle } from "#gp/handles";
import { Chart, dots, level, line, upright } from "#widgets/chart";
import { amount, brief, counted } from "#widgets/numbers";

/** @typedef {import("#widgets/chart").Scales} Scales */

const FULL = { label: "full GP", look: "now dashed" };

/** @param {number} expert */
const lookOf = (expert) => `series-${expert % 5}`;

export const answer = () => (committee.problem.value ? null : committee.found.value);

/** @param {{title: string, points: number[], look: string, marks: (scales: Scales) => unknown}} props */
function Small({ title, points, look, marks }) {
  const [{ x, y }, axes] = [lab.points.value, lab.axes.value];
  const own = points.filter((point) => point < x.length);
  /** @param {Scales} scales */
  const draw = (scales) => [
    marks(scales),
    dots(
      scales,
      own.map((point) => x[point]),
      own.map((point) => y[point]),
      look,
      2.5,
    ),
    upright(scales, lab.at.value, "finding dashed"),
  ];
  return h(Chart, { title, x: { ...axes.x, label: "" }, y: { ...axes.y, label: "" }, draw });
}

/** @param {string} label @param {unknown[]} charts */
const grid = (label, charts) =>
  html`<div class="experts-grid" tabindex="0" role="group" aria-label=${label} style=${{ "--columns": Math.ceil(Math.sqrt(charts.length)) || 1 }}>${charts}</div>`;

export function Experts() {
  /** @param {GpCommittee["experts"][number]} expert @param {number} k */
  const chart = ({ points, ...prediction }, k) =>
    h(Small, {
      title: `Expert ${k + 1}: ${counted(points.length, "point")}`,
      points,
      look: lookOf(k),
      marks: (scales) => curve(scales, lab.grid.value, prediction, { look: lookOf(k) }),
    });
  return grid("Each expert", answer()?.experts.map(chart) ?? []);
}

/** @param {Scales} scales @param {typeof RULES[number]} rule */
function besideFull(scales, { id, look }) {
  const [found, xs] = [answer(), lab.grid.value];
  return found && [curve(scales, xs, found.combined[id], { look }), outline(scales, xs, found.full)];
}

/** Each point has its expert's colour. @param {{rule: typeof RULES[number]}} props */
export function Combined({ rule }) {
  const owners = new Map(answer()?.experts.flatMap(({ points }, k) => points.map((point) => [point, k])));
  return h(Chart, {
    title: rule.name,
    ...lab.axes.value,
    legend: [{ label: "mean ± 2σ", look: rule.look }, FULL],
    operable: true,
    draw: (scales) => [
      besideFull(scales, rule),
      h(Points, { lab, scales, lookOf: (point) => lookOf(owners.get(point) ?? -1) }),
      queryHandle(lab, scales),
    ],
  });
}

export function AllFour() {
  const points = [...lab.points.value.x.keys()];
  const charts = RULES.map((rule) =>
    h(Small, { title: rule.name, points, look: "now", marks: (scales) => besideFull(scales, rule) }),
  );
  return [
    grid("Each rule", charts),
    html`<p class="symbols">Bands are ± 2 standard deviations. Dashes are the full GP.</p>`,
  ];
}

/** A chart over the number of experts, which a click sets.
 * @param {Omit<Parameters<typeof Chart>[0], "x"> & {last: number}} props */
const ByCount = ({ last, draw, ...chart }) =>
  h(Chart, {
    ...chart,
    x: { from: 0.5, to: last + 0.5, whole: true, label: "experts M" },
    onPoint: ({ x }) => page.adjust({ experts: Math.max(1, Math.min(Math.round(x), last)) }),
    draw: (scales) => [upright(scales, count.value, "finding"), draw(scales)],
  });

/** Rules that agree lie on one another, so each has smaller dots than the one before. */
export function Variance() {
  const found = variances.found.value;
  if (!found || variances.problem.value) return null;
  const counts = found.poe.map((_, index) => index + 1);
  const [full] = found.poe; // One expert is the full GP.
  return h(ByCount, {
    title: `Variance at x* = ${brief(lab.at.value, 6)}`,
    last: counts.length,
    y: { from: 0, to: 1.1 * Math.max(full, ...Object.values(found).flat()), label: "variance" },
    legend: [...RULES.map(({ short, look }) => ({ label: short, look })), FULL],
    draw: (scales) => [
      RULES.map(({ id, look }, index) => [
        line(scales, counts, found[id], `thin ${look}`),
        dots(scales, counts, found[id], look, [4, 8, 5.5, 3][index]),
      ]),
      level(scales, full, FULL.look),
    ],
  });
}

export function Time() {
  const times = timing.found.value;
  if (!times) return null;
  const column = (/** @type {keyof GpTiming} */ name) => times.map((each) => each[name]);
  const [counts, now] = [column("experts"), times[count.value - 1]];
  const lasting = (/** @type {GpTiming} */ { seconds }) => `${brief(1000 * seconds, 3)} ms`;
  return html`
    ${h(ByCount, {
      title: `Speed-up of one training step on ${amount(TIMED_POINTS)} points`,
      last: MOST_EXPERTS,
      y: { from: 0.8, to: 1.5 * MOST_EXPERTS ** 2, log: true, label: "times faster" },
      legend: [
        { label: "measured just now", look: "pi" },
        { label: "predicted, M²", look: "now dashed" },
      ],
      draw: (scales) => [
        line(scales, counts, column("predicted"), "now thin dashed"),
        line(scales, counts, column("measured"), "pi"),
        dots(scales, counts, column("measured"), "pi"),
      ],
    })}
    <p class="experts-saving" role="status">
      With M = ${now.experts} it takes ${lasting(now)} against the full GP's ${lasting(times[0])}:${" "}
      <b>${brief(now.measured, 3)}× measured</b>, and <b>${now.predicted}× predicted</b> by n³ / (M (n/M)³) = M².
    </p>
    <p class="aside">The experts ran in turn on one machine. Filling their kernel matrices is O(n²), and gains only M.</p>`;
}
