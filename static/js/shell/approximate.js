/** The options of the approximate algorithms and of a grid, and what to make of an approximate answer. */
import { h, html, useSignal } from "ui";
import { classes, figure, listed } from "#format";
import { scene } from "#player/playback";
import { largestError } from "#player/progress";
import { button, choicesOf, fromTheStart } from "#shell/strip";
import { replay } from "#state/answer";
import { openGrid } from "#state/opening";
import { addCluster, clusters, draft, inHand, setOptions, takeTool } from "#state/tools";
import { nameOf, work } from "#state/work";
import { Icon, Select } from "#widgets/controls";

/**
 * A menu for one option. Its first choice is the engine's default, and any other value in use is offered too.
 * @param {string} label @param {string} option @param {Record<string, string>} labels
 */
function menu(label, option, labels) {
  const value = String(work.value.options[option] ?? "");
  const choices = choicesOf({ [value]: `${label}: ${value}`, ...labels }).sort(
    (a, b) => Number(a.value) - Number(b.value) || 0,
  );
  const parsed = (/** @type {string} */ text) =>
    text === "" ? undefined : Number.isNaN(Number(text)) ? text : Number(text);
  return h(Select, { label, choices, value, onChange: (text) => setOptions({ [option]: parsed(text) }) });
}

/** @param {number[]} values @param {(text: string) => string} word */
const labelled = (values, word) =>
  Object.fromEntries(values.map((value) => [String(value), word(value.toLocaleString("en"))]));

/** @param {string} usual */
const iterating = (usual) => html`
  ${menu("Damping", "damping", { "": usual, ...labelled([0, 0.25, 0.5, 0.75, 0.9], (text) => `Damping ${text}`) })}
  ${menu("When to stop", "tolerance", { "": "Until settled", 0: "Fixed count" })}
  ${menu("Most iterations", "max_iterations", { "": "Usual limit", ...labelled([1, 2, 5, 10, 20, 50, 1000], (text) => `Limit ${text}`) })}`;

export const loopyOptions = () => html`
  ${menu("Schedule", "schedule", { "": "Parallel", sequential: "Sequential", residual: "Residual" })}
  ${iterating("No damping")}`;

export function regionOptions() {
  if (inHand.value === "cluster") return clusterOptions();
  return html`
    ${button("Build the regions", fromTheStart)}
    ${button("Draw clusters", () => takeTool("cluster"))}
    ${iterating("Usual damping")}`;
}

function clusterOptions() {
  const without = (/** @type {number} */ index) =>
    setOptions({ clusters: clusters.value.length > 1 ? clusters.value.toSpliced(index, 1) : undefined });
  return html`
    ${clusters.value.map((cluster, index) => {
      const names = listed(cluster.map(nameOf));
      return html`<span class="chip"><span>${names}</span><button type="button" aria-label="Remove the cluster ${names}" onClick=${() => without(index)}>${h(Icon, { name: "close" })}</button></span>`;
    })}
    ${draft.value.length ? button(`Add ${listed(draft.value.map(nameOf))}`, addCluster) : html`<span>Click the variables of a cluster.</span>`}
    ${clusters.value.length > 0 && button("Use the usual ones", () => setOptions({ clusters: undefined }))}
    ${button("Done", () => takeTool("observe"))}`;
}

export function samplerOptions() {
  const seed = Number(work.value.options.seed ?? 0);
  return html`
    ${button("Draw one at a time", fromTheStart)}
    ${menu("Samples", "samples", { "": "Usual count", ...labelled([100, 1000, 10_000, 100_000, 1_000_000], (text) => `${text} samples`) })}
    ${button(`Seed ${seed}: try another`, () => setOptions({ seed: seed + 1 }))}`;
}

/** Where the player is in the run, how far out its answer is, and any reason not to trust it. */
export function Judgement() {
  const now = replay.value;
  if (!now?.progress) return null;
  const [error, remedy] = [largestError(now), now.remedy ?? {}];
  const cure = "damping" in remedy ? `Try damping ${remedy.damping}` : "Run it for longer";
  return html`
    <div class=${classes("strip judgement", now.warning && "warned")}>
      <b class="finding">${scene.value?.act?.title ?? "At the start"}</b>
      <span>${error === null ? "Too large for an exact answer to compare with." : `Largest final error ${figure({ value: error }, 2)}.`}</span>
      ${now.warning && html`<span role="alert"><b class="bad">${now.warning}</b></span>`}
      ${Object.keys(remedy).length > 0 && button(cure, () => setOptions(remedy))}
    </div>`;
}

const SLIDERS = [
  { label: "Size", min: 2, max: 50, step: 1 },
  { label: "Coupling", min: -1.5, max: 1.5, step: 0.05 },
  { label: "Field", min: 0, max: 2, step: 0.05 },
];

/** A grid's example id holds its size, coupling and field. */
export function GridSliders() {
  const [kind, ...values] = work.value.example?.split(":") ?? [];
  const held = useSignal(/** @type {Record<number, string>} */ ({}));
  if (kind !== "grid") return null;
  const shown = values.map((value, index) => held.value[index] ?? value);
  /** @param {number} index */
  const slider = (index) => {
    const { label, ...range } = SLIDERS[index];
    const slide = (/** @type {{currentTarget: HTMLInputElement}} */ event) =>
      (held.value = { ...held.value, [index]: event.currentTarget.value });
    const release = async () => {
      const asked = held.value;
      await openGrid(["grid", ...values.map((value, place) => asked[place] ?? value)].join(":"));
      if (held.value === asked) held.value = {};
    };
    return html`<label>${label} <input type="range" ...${range} value=${shown[index]} onInput=${slide} onChange=${release} /> <b>${shown[index]}</b></label>`;
  };
  return html`<div class="strip" role="group" aria-label="Grid">${SLIDERS.map((_, index) => slider(index))}</div>`;
}
