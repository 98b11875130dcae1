/** How an approximate run got to its answer, tied to the player. */

import { computed, h, html } from "ui";
import { figure, titleOf } from "#format";
import { selected } from "#graph/focus";
import { grid } from "#graph/grid";
import { frames, seek } from "#player/clock";
import { scene } from "#player/playback";
import { errorIn, largestError, offsetsOf } from "#player/progress";
import { replay } from "#state/answer";
import { tab } from "#state/view";
import { network, variables } from "#state/work";
import { amount } from "#widgets/numbers";
import { Plot } from "#widgets/plot";

const MOST_LINES = 5;
const TINY = 1e-16;

/** @type {Record<string, string>} */
const DIAGNOSTICS = {
  iterations: "Iterations",
  largest_change: "Last largest change",
  period: "Period",
  samples: "Samples",
  accepted: "Accepted",
  acceptance_rate: "Acceptance rate",
  effective_sample_size: "Effective sample size",
  chains: "Chains",
  burn_in: "Burn-in sweeps for each",
  r_hat: "R-hat (1 when the chains agree)",
};

const rounded = (/** @type {number} */ value) => amount(Math.round(value));

/** The selected variable's states, or else the first state of those that are furthest out or moved most. */
const lines = computed(() => {
  const [now, chosen, offsets] = [replay.value, variables.value.get(selected.value ?? ""), offsetsOf(network.value)];
  const progress = now?.progress;
  if (!progress) return [];
  const column = (/** @type {number[][]} */ rows, /** @type {number} */ at) => rows.map((row) => row[at]);
  const interest = (/** @type {Variable} */ { name }) => {
    const values = column(progress.beliefs, offsets.get(name) ?? 0);
    return now.exact ? errorIn(now.beliefs[name], now.exact[name]) : Math.max(...values) - Math.min(...values);
  };
  const ranked = chosen
    ? []
    : network.value.variables
        .map((variable) => ({ variable, rank: interest(variable) }))
        .sort((a, b) => b.rank - a.rank);
  const wanted = chosen
    ? chosen.states.map((_, state) => ({ variable: chosen, state }))
    : ranked.slice(0, 3).map(({ variable }) => ({ variable, state: 0 }));
  return wanted.slice(0, MOST_LINES).map(({ variable, state }) => {
    const at = (offsets.get(variable.name) ?? 0) + state;
    return {
      label: `${titleOf(variable)} = ${variable.states[state]}`,
      xs: progress.at,
      ys: column(progress.beliefs, at),
      spread: progress.errors ? column(progress.errors, at).map((error) => 2 * error) : undefined,
      level: now.exact?.[variable.name][variable.states[state]],
    };
  });
});

/** Move the player to the kept moment nearest a click. @param {number} x */
function goNear(x) {
  const distances = replay.value?.progress?.at.map((at) => Math.abs(at - x)) ?? [];
  const snapshot = distances.indexOf(Math.min(...distances));
  seek(frames.value.findIndex(({ act }) => act?.snapshot === snapshot) + 1);
}

export function Plots() {
  const now = replay.value;
  if (!now?.progress) return null;
  const { at, unit, changes, errors } = now.progress;
  const x = { from: at[0], to: at[at.length - 1], log: at[0] > 0, whole: true, format: rounded };
  const shared = { x, cursor: at[scene.value?.snapshot ?? -1] ?? null, onPick: goNear };
  const y = { from: 0, to: 1, format: (/** @type {number} */ p) => `${Math.round(100 * p)}%` };
  const error = largestError(now);
  return html`
    <h2>${changes ? "Does it settle, and where?" : "The estimates, as samples come in"}</h2>
    <p class="meaning">
      ${now.exact ? "Dashed lines are the exact answers." : "The exact answer is too slow to compute on every click. The Compare tab tries for longer."}
      ${errors && " Bands are two standard errors either side."} ${!grid.value && tab.value === "plots" && "Click a variable's name to plot it."}
    </p>
    ${h(Plot, { ...shared, y, title: `Belief by ${unit}`, series: lines.value })}
    ${changes && h(Plot, { ...shared, ...changePlot(changes) })}
    <dl class="how facts">
      ${error !== null && html`<dt>Largest error</dt><dd>${figure({ value: error }, 2)}</dd>`}
      ${Object.entries(now.diagnostics ?? {}).map(
        ([key, value]) =>
          value !== null &&
          html`<dt>${DIAGNOSTICS[key] ?? key}</dt><dd>${value >= 100 && key === "r_hat" ? "over 100" : value >= 100 ? rounded(value) : figure({ value }, 3)}</dd>`,
      )}
    </dl>`;
}

/** @param {number[]} changes */
function changePlot(changes) {
  const ys = changes.map((change) => Math.max(change, TINY));
  const from = 10 ** Math.floor(Math.log10(ys.reduce((least, each) => Math.min(least, each), 0.01)));
  const y = { from, to: 1, log: true, format: (/** @type {number} */ value) => figure({ value }, 1) };
  return { y, title: "Largest change by iteration", series: [{ label: "", xs: ys.map((_, index) => index + 1), ys }] };
}
