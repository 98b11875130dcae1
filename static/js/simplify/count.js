import { html } from "ui";

/** A labelled number, which goes back to its value if what is typed is out of range.
 * @param {{label: string, value: number, min: number, max: number, step?: number, onChange: (value: number) => void}} props */
export function Count({ label, value, min, max, step = 1, onChange }) {
  const typed = (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget: field }) => {
    if (field.reportValidity()) onChange(field.valueAsNumber);
    else field.value = String(value);
  };
  return html`<label>${label} <input type="number" required min=${min} max=${max} step=${step === 1 ? 1 : "any"} value=${value} onChange=${typed} /></label>`;
}
