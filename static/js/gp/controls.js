/** The controls that both Gaussian process labs have. */

import { batch, h, html, useComputed, useEffect, useSignal } from "ui";
import { addPoint, removePoint } from "#gp/handles";
import { datasets, FROM_DATASET, MOST_POINTS } from "#gp/lab";
import { notice } from "#state/view";
import { IconButton, Select } from "#widgets/controls";
import { Dialog } from "#widgets/dialog";
import { brief } from "#widgets/numbers";
import { Slider } from "#widgets/slider";
import { complain } from "#widgets/status";

/** @typedef {import("#gp/lab").Lab} Lab */

/** @param {GpHyper} hyper */
export const described = ({ lengthscale, signal_variance, noise_variance }) =>
  `ℓ = ${brief(lengthscale, 3)}, σf² = ${brief(signal_variance, 3)}, σn² = ${brief(noise_variance, 3)}`;

/** Which points there are, and the ways to change them. @param {{lab: Lab}} props */
export function DataControls({ lab }) {
  const { page, axes, chosen } = lab;
  const pasting = useSignal(false);
  const own = useComputed(() => page.field.points.value !== null).value;
  const choices = Object.entries(datasets.value ?? {}).map(([value, { name }]) => ({ value, label: name }));
  const open = (/** @type {string} */ data) =>
    batch(() => {
      if (data) page.edit({ ...FROM_DATASET, data });
      chosen.value = null;
    });
  const add = () => addPoint(lab, { x: lab.at.value, y: (axes.value.y.from + axes.value.y.to) / 2 });
  const selected = useComputed(() => chosen.value !== null && chosen.value < lab.points.value.x.length).value;
  useEffect(() => {
    const pasted = (/** @type {ClipboardEvent} */ { target, clipboardData }) => {
      if (target instanceof Element && target.closest("dialog, input[type=text], textarea")) return;
      lab.paste(clipboardData?.getData("text") ?? "").then(() => (notice.value = null), complain);
    };
    addEventListener("paste", pasted);
    return () => removeEventListener("paste", pasted);
  }, []);
  return html`
    <div class="group gp-points">
      ${h(Select, {
        label: "Points",
        value: own ? "" : page.field.data.value,
        choices: own ? [{ value: "", label: "Your points" }, ...choices] : choices,
        onChange: open,
      })}
      ${h(IconButton, { icon: "plus", label: "Add a point at x*", onClick: add })}
      ${h(IconButton, { icon: "minus", label: "Remove the selected point", disabled: !selected, onClick: () => removePoint(lab, chosen.value ?? 0) })}
      <button type="button" class="button spare" aria-haspopup="dialog" onClick=${() => (pasting.value = true)}>Paste…</button>
      ${pasting.value && h(Paste, { lab, onClose: () => (pasting.value = false) })}
    </div>`;
}

/** @param {{lab: Lab, onClose: () => void}} props */
function Paste({ lab, onClose }) {
  const { x, y } = lab.points.value;
  const text = useSignal(x.map((each, index) => `${each}\t${y[index]}`).join("\n"));
  const problem = useSignal("");
  const use = () => lab.paste(text.value).then(onClose, ({ message }) => (problem.value = message));
  /** @typedef {{currentTarget: HTMLTextAreaElement}} Typing */
  return h(
    Dialog,
    { title: "Paste or edit the points", onClose },
    html`
      <div class="gp-paste">
        <p class="meaning">Two columns, x and then y, in up to ${MOST_POINTS} rows. A header and decimal commas are fine.</p>
        <textarea rows="9" aria-label="Two columns" autofocus value=${text.value} onFocus=${(/** @type {Typing} */ event) => event.currentTarget.select()}
          onInput=${(/** @type {Typing} */ event) => (text.value = event.currentTarget.value)} />
        <p role="alert">${problem.value}</p>
        <button type="button" class="button primary" onClick=${use}>Use these points</button>
      </div>`,
  );
}

/** Their ranges follow the axes. The noise's lowest notch is 0. @param {{lab: Lab}} props */
export function HyperSliders({ lab: { page, hyper, axes } }) {
  const { x, y } = axes.value;
  const power = (/** @type {number} */ size, /** @type {number} */ shift) =>
    Number(`1e${Math.round(Math.log10(size)) + shift}`);
  const [width, spread, reach] = [x.to - x.from, ((y.to - y.from) / 6) ** 2, Math.max(y.to ** 2, y.from ** 2)];
  /** @param {keyof GpHyper} name @param {string} label @param {number} min @param {number} max */
  const slider = (name, label, min, max) => {
    const onChange = (/** @type {number} */ value) =>
      page.adjust({ [name]: name === "noise_variance" && value <= min ? 0 : value });
    return h(Slider, { label, min, max, log: true, value: hyper.value[name], onChange });
  };
  return [
    slider("lengthscale", "Length scale", power(width, -3), power(width, 1)),
    slider("signal_variance", "Signal variance", power(spread, -3), power(reach, 1)),
    slider("noise_variance", "Noise variance", power(spread, -6), power(spread, 1)),
  ];
}

/** @param {number} jitter */
export const jitterNote = (jitter) =>
  jitter > 0 &&
  html`<p class="aside">The kernel matrix is singular to rounding, so a jitter of ${brief(jitter)} was added to its diagonal.</p>`;
