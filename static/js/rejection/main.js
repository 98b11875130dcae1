/** The rejection sampling lab. */

import { computed, h, html } from "ui";
import { classes } from "#format";
import { Bench } from "#page/bench";
import { explainer } from "#page/explainer";
import { following } from "#page/following";
import { linked } from "#page/linked";
import { mount } from "#page/mount";
import { linkStep } from "#page/stepping";
import { Side } from "#page/workspace";
import { driver, frame, frames, place } from "#player/clock";
import { Transport } from "#player/transport";
import { Collapse, Envelope } from "#rejection/plots";
import { choicesOf, Segmented, Select } from "#widgets/controls";
import { amount, brief } from "#widgets/numbers";
import { Slider } from "#widgets/slider";

/** @type {Record<string, {label: string, short: string, width: number, dimensions: number, draws: number, heights: string}>} */
const CASES = {
  line: { label: "One dimension", short: "1D", width: 1.5, dimensions: 1, draws: 1e5, heights: "linear" },
  many: { label: "1,000 dimensions", short: "1,000D", width: 1.01, dimensions: 1000, draws: 1e6, heights: "log" },
  narrow: { label: "Too narrow", short: "Narrow", width: 0.7, dimensions: 1, draws: 1e5, heights: "log" },
};
const DRAWS = [1e2, 1e3, 1e4, 1e5, 1e6, 1e7];
const HEIGHTS = choicesOf({ linear: "Linear", log: "Log" });

const settings = (/** @type {string} */ name) => {
  const { label, short, ...fields } = CASES[name];
  return fields;
};
const page = linked({ ...settings("line"), seed: 0, k: 2, step: /** @type {number | null} */ (null) }, ["step"]);

function question() {
  const { width, dimensions, draws, seed, k } = page.state.value;
  return { width, dimensions, draws, seed, trial_k: k };
}
/** @type {import("#page/following").Following<RejectionAnswer>} */
const lab = following("rejection", question);
const narrow = computed(() => page.state.value.width < 1);
const tally = computed(() => lab.found.value?.run?.tallies[place.value - 1]);
const working = explainer("rejection/working", question, () =>
  narrow.value ? "crossing" : (!lab.stale.value && frame.value?.subject) || "k",
);
driver.value = { script: () => lab.found.value?.script, moved: () => working.inspect(null) };
linkStep(page);

/** @param {Partial<typeof page.defaults>} changes */
function change(changes, record = page.edit) {
  working.inspect(null);
  record({ ...changes, step: null });
}

function Tools() {
  const { width, dimensions, draws, seed, heights } = page.state.value;
  const cases = Object.entries(CASES).map(([value, each]) => ({ value, ...each }));
  const current = cases.find((each) => each.width === width && each.dimensions === dimensions)?.value ?? "";
  const counts = [...new Set([...DRAWS, draws])].map((value) => ({ value, label: `${amount(value)} draws` }));
  return html`
    ${h(Segmented, { label: "Case", choices: cases, value: current, onChange: (name) => change(settings(name)) })}
    <div class="group">
      ${h(Select, { label: "Number of draws", choices: counts, value: draws, onChange: (count) => change({ draws: Number(count) }) })}
      <button type="button" class="button" onClick=${() => change({ seed: seed + 1 })}>Resample</button>
    </div>
    ${h(Segmented, { label: "Scale of heights", choices: HEIGHTS, value: heights, onChange: (heights) => page.edit({ heights }) })}`;
}

function Sliders() {
  const { width, dimensions } = page.state.value;
  return html`
      ${h(Slider, { label: "Proposal's width", min: 0.5, max: 2.5, step: 0.01, value: width, onChange: (width) => change({ width }, page.adjust) })}
      ${h(Slider, { label: "Dimensions", min: 1, max: 1000, step: 1, log: true, value: dimensions, onChange: (dimensions) => change({ dimensions }, page.adjust) })}`;
}

/** @param {{subject?: string, name: string, value: string, note: string}} props */
const Reading = ({ subject, name, value, note }) => html`
  <button type="button" class="readout" disabled=${!subject} aria-pressed=${working.subject.value === subject}
    onClick=${() => working.inspect(subject ?? null)}>
    <span>${name}</span> <b>${value}</b> <small>${note}</small>
  </button>`;

/** @param {RejectionTally | undefined} tally */
function measured(tally) {
  if (!tally) return { name: "Measured rate", value: "–", note: "no draws yet" };
  const { accepted, draws, rate, interval } = tally;
  const [low, high] = interval.map((value) => brief(value, 3));
  return {
    subject: `tally:${draws}`,
    name: `Measured, ${amount(accepted)} of ${amount(draws)}`,
    value: accepted ? brief(rate) : "none accepted",
    note: `95% interval ${low} to ${high}`,
  };
}

/** @param {{run: RejectionRun}} props */
const Readings = ({ run }) => html`
  <div class="readings">
    ${h(Reading, { subject: "k", name: "Scale", value: `k = ${run.k}`, note: "draws for each sample" })}
    ${h(Reading, { subject: "rate", name: "Predicted rate", value: run.predicted, note: "1 / k" })}
    ${h(Reading, measured(tally.value))}
  </div>`;

/** @param {{why: string}} props */
const NoScale = ({ why }) => html`
  <div class="no-scale">
    <p role="status"><button type="button" class="link" onClick=${() => working.inspect("crossing")}>No valid k.</button> ${why}</p>
    ${h(Slider, { label: "Try a larger k", min: 1, max: 1e6, log: true, value: page.state.value.k, onChange: (k) => change({ k }, page.adjust) })}
  </div>`;

/** @param {{answer: RejectionAnswer}} props */
function Board({ answer: { picture, script, run } }) {
  const envelope = h(Envelope, {
    picture,
    log: page.state.value.heights === "log",
    drawn: tally.value?.draws ?? 0,
    singled: Number(working.subject.value?.match(/^draw:(\d+)$/)?.[1]),
    onDraw: (number) => working.inspect(`draw:${number}`),
  });
  return html`
    ${run ? h(Readings, { run }) : h(NoScale, { why: script.opening })}
    <div class=${classes("charts", lab.problem.value && "stale")} aria-busy=${lab.pending.value}>
      ${envelope}
      ${run && h(Collapse, { run, tally: tally.value, onDimensions: (dimensions) => change({ dimensions }, page.adjust) })}
    </div>`;
}

function Notes() {
  const run = lab.found.value?.run;
  return (
    run &&
    html`
      <h3>About the pictures</h3>
      <p class="aside">The target is a standard normal, and the proposal is the same but wider. The first few hundred draws
        are shown, and the first few dozen that were accepted. Click one to see why.</p>
      <p class="aside">Only a draw's distance from the centre decides it, so that is drawn from a chi-squared distribution
        in place of every coordinate. This is why millions of draws are quick in any dimension.</p>
      <p class="aside">At each marked dimension the rate is measured from ${amount(run.collapse.measured[0].draws)} draws, with its
        95% interval. A bar with no dot means that none was accepted.</p>`
  );
}

function Page() {
  const answer = lab.found.value;
  return h(Bench, {
    title: "Rejection sampling",
    page,
    of: lab,
    tools: h(Tools, {}),
    sliders: h(Sliders, {}),
    board: answer && h(Board, { answer }),
    player: answer?.run && h(Transport, { finished: frames.value.at(-1)?.caption }),
    side: h(Side, {}, h(working.Panel, {}), h(Notes, {})),
  });
}

mount(Page, page);
