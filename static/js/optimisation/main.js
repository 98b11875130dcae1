/** The Bayesian optimisation lab. */

import { h, html } from "ui";
import { classes } from "#format";
import * as lab from "#optimisation/lab";
import { Acquisition, Model, Regret, Times } from "#optimisation/plots";
import { Bench } from "#page/bench";
import { mount } from "#page/mount";
import { Side } from "#page/workspace";
import { Transport } from "#player/transport";
import { choicesOf, Segmented, Select } from "#widgets/controls";
import { brief } from "#widgets/numbers";
import { Slider } from "#widgets/slider";

const { page, working, yourTurn } = lab;

const FUNCTIONS = choicesOf({ valleys: "Two valleys", ripples: "Ripples", mystery: "Mystery" });
const PLAYERS = choicesOf({ algorithm: "Algorithm", you: "You" });

function Tools() {
  const { function: name, acquisition, player, reveal, seed } = page.state.value;
  const afresh = (/** @type {Partial<typeof page.defaults>} */ changes) =>
    page.edit({ ...changes, chosen: [], reveal: false });
  return html`
    ${h(Segmented, { label: "Who chooses", choices: PLAYERS, value: player, onChange: (player) => page.set({ player, step: null }) })}
    ${h(Select, { label: "Acquisition function", choices: choicesOf(lab.ACQUISITIONS), value: acquisition, onChange: (acquisition) => page.edit({ acquisition }) })}
    <div class="group">
      ${h(Select, { label: "Hidden function", choices: FUNCTIONS, value: name, onChange: (name) => afresh({ function: name }) })}
      <button type="button" class="button" aria-pressed=${reveal} onClick=${() => page.set({ reveal: !reveal })}>Reveal f</button>
      <button type="button" class="button" onClick=${() => afresh({ seed: seed + 1 })}>${name === "mystery" ? "New function" : "New noise"}</button>
    </div>`;
}

function Sliders() {
  /** @param {"kappa" | "margin" | "noise" | "rounds"} name @param {string} label @param {number[]} range */
  const slider = (name, label, [min, max, step]) =>
    h(Slider, {
      label,
      min,
      max,
      step,
      value: page.field[name].value,
      onChange: (value) => page.adjust({ [name]: value }),
    });
  return [
    page.field.acquisition.value === "lcb"
      ? slider("kappa", "Deviations κ", [0, 5, 0.1])
      : slider("margin", "Margin", [0, 1, 0.01]),
    slider("noise", "Noise", [0, 0.5, 0.01]),
    slider("rounds", "Rounds", [1, 30, 1]),
  ];
}

function standing() {
  const [yours, theirs] = [lab.student.found.value, lab.algorithm.found.value];
  const done = Math.min(yours?.regret.length ?? 0, theirs?.regret.length ?? 0) - 1;
  if (!yours || !theirs || done < 1)
    return "Find the lowest point. Click the model to evaluate there: you start from the same points as the algorithm.";
  const [you, it] = [yours, theirs].map(({ regret }) => brief(regret[done], 3));
  const lead = Math.sign(theirs.regret[done] - yours.regret[done]) + 1;
  const outcome = lab.left.value
    ? `You have ${lab.left.value} left.`
    : ["The algorithm wins.", "It is a draw.", "You win."][lead];
  return `After round ${done} your regret is ${you}, and the algorithm's is ${it}. ${outcome}`;
}

/** In the player's place while the student chooses. @param {{candidates: number[]}} props */
function Turn({ candidates }) {
  const [min, max] = [candidates[0], candidates[candidates.length - 1]];
  return html`
    <section class="player" aria-label="Your turn">
      <p class="caption" role="status" tabindex="0">${standing()}</p>
      <div class="group">
        ${h(Slider, { label: "Next x", min, max, step: candidates[1] - min, value: lab.aim.value, onChange: (value) => (lab.aim.value = value) })}
        <button type="button" class="button primary" aria-disabled=${!lab.left.value} onClick=${() => lab.choose(lab.aim.value)}>Evaluate</button>
        <button type="button" class="button" aria-pressed=${lab.hinted.value} onClick=${() => (lab.hinted.value = !lab.hinted.value)}>Hint</button>
      </div>
    </section>`;
}

/** @param {{moment: OptimisationMoment}} props */
function Board({ moment }) {
  const seconds = lab.algorithm.found.value?.seconds;
  const { problem, pending } = lab.inView.value;
  return html`
    <div class=${classes("searching", problem.value && "stale")} aria-busy=${pending.value}>
      <div class="search">${h(Model, { moment })}${(!yourTurn.value || lab.hinted.value) && h(Acquisition, { moment })}</div>
      <div class="outcome">${h(Regret, { moment })}${seconds && h(Times, { seconds })}</div>
    </div>`;
}

/** @param {{moment: OptimisationMoment}} props */
function Notes({ moment }) {
  const { candidates } = moment.search;
  const [min, max] = [candidates[0], candidates[candidates.length - 1]];
  const value = candidates[lab.probed.value ?? 0];
  return html`
    <h3>Score another point</h3>
    ${h(Slider, { label: "x", min, max, step: candidates[1] - min, value, onChange: (x) => lab.probe(moment, x) })}
    <h3>Where the time goes</h3>
    <p class="aside">The times are the medians of the algorithm's rounds, measured on this server. Maximising scores
      ${" "}${candidates.length} candidates here, which is quick unless it has to sample functions; in more dimensions it needs
      far more candidates. Here f is a cheap formula, but the method is for an f that takes hours.</p>`;
}

function Page() {
  const moment = lab.moment.value;
  const player =
    moment &&
    (yourTurn.value
      ? h(Turn, { candidates: moment.search.candidates })
      : h(Transport, { finished: moment.search.summary }));
  return h(Bench, {
    title: "Bayesian optimisation",
    page,
    of: lab.inView.value,
    tools: h(Tools, {}),
    sliders: h(Sliders, {}),
    board: moment && h(Board, { moment }),
    player,
    side: h(Side, {}, h(working.Panel, {}), moment && h(Notes, { moment })),
  });
}

mount(Page, page);
