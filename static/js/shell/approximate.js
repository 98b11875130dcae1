/** The options of the approximate algorithms and of a grid, and what to make of an approximate answer. */

import { h, html, useSignal } from "ui";
import { classes, figure, listed } from "#format";
import { scene } from "#player/playback";
import { largestError } from "#player/progress";
import { guessing } from "#predict/state";
import { button, fromTheStart } from "#shell/strip";
import { algorithms } from "#source/server";
import { replay } from "#state/answer";
import { openGrid } from "#state/opening";
import { addCluster, clusters, draft, inHand, setOptions, takeTool } from "#state/tools";
import { nameOf, work } from "#state/work";
import { Icon, Select } from "#widgets/controls";
import { amount } from "#widgets/numbers";

/**
 * A menu for one option, which also offers the engine's default and whatever value is in use.
 * @param {string} label @param {string} option @param {(string | number)[]} values @param {(value: any) => string} word
 */
function menu(label, option, values, word) {
  const usual = algorithms[work.value.algorithm]?.defaults[option];
  const value = work.value.options[option] ?? usual;
  const offered = [...new Set([...values, usual, value])].sort((a, b) => Number(a ?? 0) - Number(b ?? 0) || 0);
  const choices = offered.map((each, index) => ({ value: index, label: word(each) }));
  return h(Select, {
    label,
    choices,
    value: offered.indexOf(value),
    onChange: (index) => setOptions({ [option]: offered[Number(index)] ?? undefined }),
  });
}

const iterating = () => html`
  ${menu("Damping", "damping", [0, 0.25, 0.5, 0.75, 0.9], (value) => (value ? `Damping ${value}` : "No damping"))}
  ${menu("When to stop", "tolerance", [0, 0.001], (value) => (value ? `Until change < ${figure({ value: Number(value) })}` : "Fixed count"))}
  ${menu("Most iterations", "max_iterations", [1, 2, 5, 10, 20, 50, 1000], (value) => `At most ${amount(Number(value))}`)}`;

export const loopyOptions = () => html`
  ${menu("Schedule", "schedule", ["parallel", "sequential", "residual"], (value) => String(value).replace(/^./, (first) => first.toUpperCase()))}
  ${iterating()}`;

export function regionOptions() {
  if (inHand.value === "cluster") return clusterOptions();
  return html`
    ${button("Build the regions", fromTheStart)}
    ${button("Draw clusters", () => takeTool("cluster"))}
    ${iterating()}`;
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
    ${menu("Samples", "samples", [100, 1000, 10_000, 100_000, 1_000_000], (value) => (value ? `${amount(Number(value))} samples` : "Samples to suit"))}
    ${button(`Seed ${seed}: try another`, () => setOptions({ seed: seed + 1 }))}`;
}

/** Where the player is in the run, how far out its answer is, and any reason not to trust it. */
export function Judgement() {
  const now = replay.value;
  if (!now?.progress) return null;
  const place = html`<b class="finding">${scene.value?.act?.title ?? "At the start"}</b>`;
  if (guessing.value) return html`<div class="strip judgement">${place}</div>`;
  const [error, remedy] = [largestError(now), now.remedy ?? {}];
  const cure = "damping" in remedy ? `Try damping ${remedy.damping}` : "Run it for longer";
  return html`
    <div class=${classes("strip judgement", now.warning && "warned")}>
      ${place}
      <span>${error === null ? "Too large to compute the exact answer on every click." : `Largest final error ${figure({ value: error }, 2)}.`}</span>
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
