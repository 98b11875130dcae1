/** The model, the acquisition function, the regret, and where the time goes. */

import { h, html } from "ui";
import { CURVE_LEGEND, curve } from "#gp/curve";
import * as lab from "#optimisation/lab";
import { Chart, dots, level, line, upright } from "#widgets/chart";
import { brief } from "#widgets/numbers";

/** @typedef {import("#widgets/chart").Scales} Scales */

const { page, FITTED, SCORED, MAXIMISED, EVALUATED } = lab;

/** @param {OptimisationSearch} search */
const across = ({ candidates }) => ({ from: candidates[0], to: candidates[candidates.length - 1] });

/** How many rounds have had their evaluation. @param {OptimisationMoment} moment */
const roundsDone = ({ round, stage }) => round - (stage === EVALUATED ? 0 : 1);

/** Each round's number over its point, unless an earlier number is in the way. @param {Scales} s @param {number[]} xs @param {number[]} ys */
function numbers(s, xs, ys) {
  /** @type {Point[]} */
  const taken = [];
  return xs.map((each, index) => {
    const [x, y] = [Math.min(Math.max(s.x(each), s.left + 8), s.right - 8), s.y(ys[index]) - 9];
    if (taken.some((other) => Math.abs(other.x - x) < 15 && Math.abs(other.y - y) < 13)) return null;
    taken.push({ x, y });
    return html`<text class="order" x=${x} y=${y} text-anchor="middle">${index + 1}</text>`;
  });
}

/** The acquisition function's maximum, and the candidate whose working is open. @param {Scales} s @param {OptimisationMoment} moment */
const cursors = (s, { search: { candidates, surveys }, round, stage }) => [
  stage >= MAXIMISED && upright(s, candidates[surveys[round - 1].peak], "lambda"),
  lab.probed.value !== null && upright(s, candidates[lab.probed.value], "now dashed"),
];

/** @param {{moment: OptimisationMoment}} props */
export function Model({ moment }) {
  const { search, round, stage } = moment;
  const { candidates, hidden, start } = search;
  const { reveal, acquisition } = page.state.value;
  const survey = search.surveys[round - 1];
  const [x, y] = [search.x, search.y].map((values) => values.slice(0, start + roundsDone(moment)));
  const reach = Math.max(2.5, ...[...hidden, ...search.y].map((value) => Math.abs(value) + 0.3));
  const aimed = stage >= FITTED && acquisition !== "lcb";
  /** @param {Scales} s */
  const draw = (s) => [
    stage >= FITTED && curve(s, candidates, { ...survey, samples: stage >= SCORED ? survey.samples : [] }),
    aimed && level(s, survey.target, "finding dashed"),
    reveal && line(s, candidates, hidden, "good hidden-function"),
    cursors(s, moment),
    lab.yourTurn.value && upright(s, lab.aim.value, "series-2 dashed"),
    html`<g class="evaluations">${dots(s, x, y, "now")}</g>`,
    stage === EVALUATED && dots(s, x.slice(-1), y.slice(-1), "finding", 7),
    numbers(s, x.slice(start), y.slice(start)),
    lab.yourTurn.value &&
      html`<rect class="pointed" x=${s.left} y=${s.top} width=${s.right - s.left} height=${s.bottom - s.top} fill="transparent"
        onClick=${(/** @type {MouseEvent} */ event) => lab.choose(s.at(event).x)} />`,
  ];
  return h(Chart, {
    title: lab.yourTurn.value ? "The model of your evaluations" : "The model of the hidden function",
    x: across(search),
    y: { from: -reach, to: reach },
    legend: [
      ...CURVE_LEGEND,
      ...(aimed ? [{ label: "target to beat", look: "finding dashed" }] : []),
      ...(stage >= SCORED && survey.samples?.length ? [{ label: "sampled", look: "sample" }] : []),
      ...(reveal ? [{ label: "true f", look: "good" }] : []),
    ],
    onPoint: lab.yourTurn.value ? undefined : ({ x }) => lab.probe(moment, x),
    draw,
  });
}

/** @param {{moment: OptimisationMoment}} props */
export function Acquisition({ moment }) {
  const { search, round, stage } = moment;
  const { scores, exact, peak } = search.surveys[round - 1];
  const [low, high] = [Math.min(0, ...scores), Math.max(...scores, ...(exact ?? []), 1e-12)];
  const name = lab.ACQUISITIONS[page.state.value.acquisition];
  return h(Chart, {
    title: exact ? `${name}: sampled, and dashed in closed form` : `${name}${low < 0 ? ", as κσ − μ" : ""}`,
    x: across(search),
    y: { from: low, to: high + 0.12 * (high - low) },
    onPoint: ({ x }) => lab.probe(moment, x),
    draw: (s) =>
      stage >= SCORED && [
        line(s, search.candidates, scores, "lambda"),
        exact && line(s, search.candidates, exact, "now thin dashed"),
        cursors(s, moment),
        stage >= MAXIMISED && dots(s, [search.candidates[peak]], [scores[peak]], "lambda", 5),
      ],
  });
}

/** Neither search is drawn past the round on show. @param {{moment: OptimisationMoment}} props */
export function Regret({ moment }) {
  const done = roundsDone(moment);
  const rivals = [
    { label: "algorithm", look: "lambda", regret: lab.algorithm.found.value?.regret },
    { label: "you", look: "series-2 dashed", regret: lab.student.found.value?.regret },
  ].flatMap(({ regret, ...rest }) => (regret ? [{ ...rest, regret: regret.slice(0, done + 1) }] : []));
  const { rounds } = page.state.value;
  const top = Math.max(moment.search.regret[0], 0.1);
  const open = (/** @type {Point} */ { x }) =>
    done && lab.working.inspect(`evaluation:${Math.min(done, Math.max(1, Math.round(x)))}`);
  return h(Chart, {
    title: "Regret, by round",
    x: { from: -0.02 * rounds, to: 1.02 * rounds, whole: true },
    y: { from: -0.04 * top, to: 1.06 * top },
    legend: rivals.map(({ label, look, regret }) => ({
      label: `${label} ${brief(regret[regret.length - 1], 3)}`,
      look,
    })),
    onPoint: open,
    draw: (s) =>
      rivals.map(({ look, regret }) => [
        line(s, [...regret.keys()], regret, `regret ${look}`),
        dots(s, [...regret.keys()], regret, look.split(" ")[0], 3),
      ]),
  });
}

/** @param {{seconds: NonNullable<OptimisationSearch["seconds"]>}} props */
export function Times({ seconds }) {
  const longest = Math.max(...Object.values(seconds));
  return html`
    <table class="times">
      <caption>Measured time per round</caption>
      ${Object.entries(seconds).map(
        ([stage, value]) => html`
          <tr>
            <th scope="row">${stage}</th>
            <td><i style="width:${(100 * value) / longest}%"></i></td>
            <td>${brief(1000 * value, 2)} ms</td>
          </tr>`,
      )}
    </table>`;
}
