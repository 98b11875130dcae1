/** The choice of algorithm and of what a click does, and the strip with the options of the algorithm in use. */
import { h, html } from "ui";
import { listed } from "#format";
import { loop } from "#graph/focus";
import { cliques } from "#graph/tree-diagram";
import { scene } from "#player/playback";
import { GridSliders, Judgement, loopyOptions, regionOptions, samplerOptions } from "#shell/approximate";
import { onward } from "#shell/onward";
import { button, fromTheStart } from "#shell/strip";
import * as source from "#source/server";
import { replay } from "#state/answer";
import { ALGORITHMS, chooseAlgorithm, cutset, inHand, showsRun, takeTool, tools } from "#state/tools";
import { change, nameOf, network, variableChoices, work } from "#state/work";
import { choicesOf, Select } from "#widgets/controls";

export function Method() {
  const algorithms = choicesOf(ALGORITHMS).map(({ value, label }) =>
    network.value.factors && source.algorithms[value]?.directed
      ? { value, label: `${label} (needs a Bayesian network)`, disabled: true }
      : { value, label },
  );
  return html`
    <div class="method">
      ${h(Select, { label: "What a click does", choices: choicesOf(tools.value), value: inHand.value, onChange: takeTool })}
      ${inHand.value !== "independence" && h(Select, { label: "Algorithm", choices: algorithms, value: work.value.algorithm, onChange: chooseAlgorithm })}
    </div>`;
}

/** @param {string} algorithm */
export const offer = (algorithm) => button(ALGORITHMS[algorithm], () => chooseAlgorithm(algorithm));

/** @type {Record<string, () => import("preact").ComponentChildren>} */
const OPTIONS = {
  cutset: cutsetOptions,
  loopy: loopyOptions,
  gbp: regionOptions,
  gibbs: samplerOptions,
  rejection: samplerOptions,
  likelihood: samplerOptions,
};

export function Options() {
  if (!showsRun.value) return null;
  const { algorithm } = work.value;
  const content = Object.hasOwn(OPTIONS, algorithm)
    ? OPTIONS[algorithm]()
    : cliques.value.length
      ? treeOptions()
      : loop.value && waysOn();
  return html`
    <${GridSliders} />
    ${content && html`<div class="strip" role="group" aria-label="Options">${content}${loopsAreCut()}</div>`}
    <${Judgement} />`;
}

const waysOn = () => html`
  <span><b class="bad">Pearl stops at the loop through ${listed((loop.value ?? []).map(nameOf))}.</b></span>
  <span class="ways">Ways on: ${offer("jointree")}${offer("cutset")}${offer("loopy")}${onward("simplify", "Simplify the network")}</span>`;

const loopsAreCut = () =>
  replay.value?.loops === "cut" &&
  ["jointree", "cutset"].includes(replay.value.algorithm) &&
  html`<span class="offer">The evidence cuts every loop. ${button("Use Pearl", () => chooseAlgorithm("pearl"))}</span>`;

function treeOptions() {
  const { algorithm, options } = work.value;
  const choices = variableChoices();
  const held = options.root ?? replay.value?.nodes[0]?.scope[0] ?? choices[0].value;
  const setRoot = (/** @type {string} */ root) =>
    change({ algorithm: algorithm === "auto" ? "jointree" : algorithm, options: { root } });
  return html`
    ${button("Build the tree step by step", fromTheStart)}
    <span aria-hidden="true">Root holds</span>
    ${h(Select, { label: "A variable in the root clique", choices, value: String(held), onChange: setRoot })}`;
}

function cutsetOptions() {
  const [picking, run] = [inHand.value === "cutset", scene.value?.act?.title];
  return html`
    <span>Cutset: <b>${(cutset.value.length > 3 ? `${cutset.value.length} variables` : listed(cutset.value.map(nameOf))) || (replay.value?.cutset || work.value.options.cutset ? "empty" : "…")}</b></span>
    ${button(picking ? "Done picking" : "Pick your own", () => takeTool(picking ? "observe" : "cutset"))}
    ${Boolean(work.value.options.cutset) && button("Find one for me", () => change({ options: {} }))}
    ${run ? html`<b class="finding clipped" title=${run}>${run}</b>` : picking && html`<span>Click a variable to add it or take it out.</span>`}`;
}
