/** The Bayesian optimisation lab. */
import { h, html } from "ui";
import { classes, figure } from "#format";
import * as lab from "#optimisation/lab";
import { Acquisition, Model, Regret, Times } from "#optimisation/plots";
import { mount } from "#page/mount";
import { Side, SideButton } from "#page/side";
import { Transport } from "#player/transport";
import { IconButton, Segmented, Select } from "#widgets/controls";
import { Slider } from "#widgets/slider";
import { Status } from "#widgets/status";

const { page, change, working, yourTurn } = lab;

const choices = (/** @type {Record<string, string>} */ labels) =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));
const FUNCTIONS = choices({ valleys: "Two valleys", ripples: "Ripples", mystery: "Mystery" });
const PLAYERS = choices({ algorithm: "Algorithm", you: "You" });

function Toolbar() {
  const { function: name, acquisition, player, reveal, seed } = page.state.value;
  const afresh = { chosen: [], reveal: false };
  return html`
    <div class="toolbar">
      <h1>Bayesian optimisation</h1>
      ${h(Select, { label: "Hidden function", choices: FUNCTIONS, value: name, onChange: (name) => change({ ...afresh, function: name }) })}
      ${h(Select, { label: "Acquisition function", choices: choices(lab.ACQUISITIONS), value: acquisition, onChange: (acquisition) => change({ acquisition }) })}
      ${h(Segmented, { label: "Who chooses", choices: PLAYERS, value: player, onChange: (player) => change({ player, step: null }) })}
      <button type="button" class="button reveal" aria-pressed=${reveal} onClick=${() => page.set({ reveal: !reveal })}>Reveal f</button>
      <button type="button" class="button" onClick=${() => change({ ...afresh, seed: seed + 1 })}>${name === "mystery" ? "New function" : "New noise"}</button>
      <${SideButton} />
    </div>`;
}

function Sliders() {
  const { acquisition, margin, kappa, noise, rounds, chosen } = page.state.value;
  const daring =
    acquisition === "lcb"
      ? {
          label: "Deviations κ",
          max: 5,
          step: 0.1,
          value: kappa,
          onChange: (/** @type {number} */ kappa) => change({ kappa }),
        }
      : {
          label: "Margin",
          max: 1,
          step: 0.01,
          value: margin,
          onChange: (/** @type {number} */ margin) => change({ margin }),
        };
  return html`
    <div class="strip">
      ${h(Slider, { min: 0, ...daring })}
      ${h(Slider, { label: "Noise", min: 0, max: 0.5, step: 0.01, value: noise, onChange: (noise) => change({ noise }) })}
      ${h(Slider, { label: "Rounds", min: 1, max: 30, step: 1, value: rounds, onChange: (rounds) => change({ rounds, chosen: chosen.slice(0, rounds) }) })}
    </div>`;
}

function standing() {
  const [yours, theirs] = [lab.student.found.value, lab.algorithm.found.value];
  const done = Math.min(yours?.regret.length ?? 0, theirs?.regret.length ?? 0) - 1;
  if (!yours || !theirs || done < 1)
    return "Find the lowest point. Click the model to evaluate there: you start from the same points as the algorithm.";
  const [you, it] = [yours, theirs].map(({ regret }) => figure({ value: regret[done] }, 3));
  const lead = Math.sign(theirs.regret[done] - yours.regret[done]) + 1;
  const outcome = lab.left.value
    ? `You have ${lab.left.value} left.`
    : ["The algorithm wins.", "It is a draw.", "You win."][lead];
  return `After round ${done} your regret is ${you}, and the algorithm's is ${it}. ${outcome}`;
}

/** In the player's place while the student chooses. @param {{candidates: number[]}} props */
function Turn({ candidates }) {
  const [min, max] = [candidates[0], candidates[candidates.length - 1]];
  const { chosen } = page.state.value;
  return html`
    <section class="player" aria-label="Your turn">
      <p class="caption" role="status" tabindex="0">${standing()}</p>
      <div class="turn">
        ${h(Slider, { label: "Next x", min, max, step: candidates[1] - min, value: lab.aim.value, onChange: (value) => (lab.aim.value = value) })}
        <button type="button" class="button primary" aria-disabled=${!lab.left.value} onClick=${() => lab.choose(lab.aim.value)}>Evaluate</button>
        ${h(IconButton, { icon: "undo", label: "Take back the last point", disabled: !chosen.length, onClick: () => change({ chosen: chosen.slice(0, -1) }) })}
        <button type="button" class="button" onClick=${() => change({ chosen: [] })}>Start again</button>
        <button type="button" class="button" aria-pressed=${lab.hinted.value} onClick=${() => (lab.hinted.value = !lab.hinted.value)}>Hint</button>
      </div>
    </section>`;
}

/** @param {{moment: OptimisationMoment}} props */
function Board({ moment }) {
  const seconds = lab.algorithm.found.value?.seconds;
  const { problem, pending } = lab.inView.value;
  return html`
    <div class=${classes("board", problem.value && "stale")} aria-busy=${pending.value}>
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
    <p class="aside">The times are the medians of the algorithm's rounds on this server. Maximising scores all
      ${" "}${candidates.length} candidates, and in more dimensions it takes far more. Here f is a cheap formula; the method is
      for an f that takes hours.</p>`;
}

function Page() {
  const moment = lab.moment.value;
  return html`
    <${Toolbar} />
    <div class="workspace">
      <div class="figure">
        ${h(Status, { of: lab.inView.value })}
        <${Sliders} />
        ${moment && h(Board, { moment })}
        ${moment && (yourTurn.value ? h(Turn, { candidates: moment.search.candidates }) : h(Transport, { finished: moment.search.summary }))}
      </div>
      <${Side}><${working.Panel} />${moment && h(Notes, { moment })}<//>
    </div>`;
}

mount(Page, page);
