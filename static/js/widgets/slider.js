import { html } from "ui";

/** @typedef {{currentTarget: HTMLInputElement}} Change */

/**
 * A slider, and a field to type the exact value in. A `log` slider moves in ratios, to three significant figures.
 * @param {{label: string, value: number, min: number, max: number, step?: number, log?: boolean, onChange: (value: number) => void}} props
 */
export function Slider({ label, value, min, max, step, log = false, onChange }) {
  const bend = log ? Math.log10 : Number;
  const rounded = (/** @type {number} */ raw) => (step === 1 ? Math.round(raw) : Number(raw.toPrecision(log ? 3 : 9)));
  const slide = (/** @type {Change} */ { currentTarget: { valueAsNumber: at } }) => {
    const next = rounded(log ? 10 ** at : at);
    // At the low end of a scale of whole numbers, a notch is less than one.
    onChange(next === value && step === 1 ? Math.min(max, Math.max(min, value + Math.sign(at - bend(value)))) : next);
  };
  const type = (/** @type {Change} */ { currentTarget: field }) => {
    const typed = Number(field.value.trim().replace(/^(\d+),(\d{1,2}|\d{4,})$|^(0),(\d+)$/, "$1$3.$2$4") || "none");
    field.value = shown;
    if (Number.isFinite(typed)) onChange(Math.min(max, Math.max(min, step === 1 ? Math.round(typed) : typed)));
  };
  const shown = String(step === 1 ? value : Number(value.toPrecision(4)));
  return html`
    <div class="slider">
      <label>
        <span>${label}</span>
        <input type="range" min=${bend(min)} max=${bend(max)} step=${log || !step ? (bend(max) - bend(min)) / 200 : step}
          value=${bend(Math.max(value, min))} aria-valuetext=${shown} onInput=${slide} />
      </label>
      <input type="text" inputmode="decimal" aria-label="${label}, typed" value=${shown} onChange=${type} />
    </div>`;
}
