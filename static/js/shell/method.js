/** The choice of algorithm and of what a click does, and the strip with the options of the algorithm in use. */
import { batch, h, html } from "ui";
import { listed, titleOf } from "#format";
import { loop } from "#graph/focus";
import { cliques } from "#graph/tree-diagram";
import { chooseScript, scene } from "#player/playback";
import { replay } from "#state/answer";
import { chooseAlgorithm, cutset, inHand, takeTool } from "#state/tools";
import { tab, tool } from "#state/view";
import { change, nameOf, network, work } from "#state/work";
import { Select } from "#widgets/controls";

/** @type {Record<string, string>} */
const ALGORITHMS = {
  auto: "Automatic",
  pearl: "Pearl's λ/π",
  jointree: "Join tree",
  cutset: "Cutset conditioning",
  mpe: "Most probable explanation",
};
const TOOLS = { observe: "Observe", intervene: "Intervene", independence: "Independence" };

/** @param {Record<string, string>} labels */
const choicesOf = (labels) => Object.entries(labels).map(([value, label]) => ({ value, label }));

export function Method() {
  const tools = choicesOf({ ...TOOLS, ...(work.value.algorithm === "cutset" && { cutset: "Pick a cutset" }) });
  return html`
    <div class="method">
      ${h(Select, { label: "What a click does", choices: tools, value: inHand.value, onChange: takeTool })}
      ${h(Select, { label: "Algorithm", choices: choicesOf(ALGORITHMS), value: work.value.algorithm, onChange: chooseAlgorithm })}
    </div>`;
}

/** @param {string} label @param {() => void} onClick */
const button = (label, onClick) => html`<button type="button" class="button" onClick=${onClick}>${label}</button>`;

/** @param {string} algorithm */
const offer = (algorithm) => button(ALGORITHMS[algorithm], () => chooseAlgorithm(algorithm));

export function Options() {
  if (tool.value === "independence") return null;
  const content =
    work.value.algorithm === "cutset" ? cutsetOptions() : cliques.value.length ? treeOptions() : loop.value && waysOn();
  return content && html`<div class="strip" role="group" aria-label="Options">${content}${loopsAreCut()}</div>`;
}

const waysOn = () => html`
  <span><b class="bad">Pearl stops at the loop through ${listed((loop.value ?? []).map(nameOf))}.</b> Ways on:</span>
  ${offer("jointree")}${offer("cutset")}`;

const loopsAreCut = () =>
  replay.value?.loops === "cut" &&
  replay.value.algorithm !== "mpe" &&
  html`<span class="offer">The evidence cuts every loop. ${button("Use Pearl", () => chooseAlgorithm("pearl"))}</span>`;

function treeOptions() {
  const { algorithm, options } = work.value;
  const choices = network.value.variables.map((each) => ({ value: each.name, label: titleOf(each) }));
  const setRoot = (/** @type {string} */ root) =>
    change({ algorithm: algorithm === "auto" ? "jointree" : algorithm, options: { root } });
  const build = () =>
    batch(() => {
      tab.value = "working";
      chooseScript(true);
    });
  return html`
    ${button("Build the tree step by step", build)}
    <span aria-hidden="true">Root holds</span>
    ${h(Select, { label: "A variable in the root clique", choices, value: String(options.root ?? choices[0].value), onChange: setRoot })}`;
}

function cutsetOptions() {
  const [picking, run] = [inHand.value === "cutset", scene.value?.act?.title];
  return html`
    <span>Cutset: <b>${listed(cutset.value.map(nameOf)) || "empty"}</b></span>
    ${button(picking ? "Done picking" : "Pick your own", () => takeTool(picking ? "observe" : "cutset"))}
    ${Boolean(work.value.options.cutset) && button("Find one for me", () => change({ options: {} }))}
    ${run ? html`<b class="finding">${run}</b>` : picking && html`<span>Click a variable to add it or take it out.</span>`}`;
}
