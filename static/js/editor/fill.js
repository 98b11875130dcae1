/** Fills the table of a variable with two states from a logic gate or from noisy-OR parameters. */

import { h, html, useSignal } from "ui";
import { parseCell } from "#editor/cells";
import { GATES, noisyOr, tableFrom, trueState } from "#editor/operations";
import { titleOf } from "#format";
import { refuse } from "#state/view";
import { Select } from "#widgets/controls";

const NOISY = "Noisy-OR";

/** @param {{variable: Variable, parents: Variable[], onFill: (rows: number[][]) => void}} props */
export function Fill({ variable, parents, onFill }) {
  const kind = useSignal(NOISY);
  const truth = (/** @type {Variable} */ each) => `${titleOf(each)} = ${trueState(each)}`;
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  const fill = (event) => {
    event.preventDefault();
    if (kind.value !== NOISY) return onFill(tableFrom(variable, parents, (on) => Number(GATES[kind.value](on))));
    const typed = [...new FormData(event.currentTarget).getAll("strength")].map(String);
    const wrong = typed.find((text) => typeof parseCell(text) !== "number" || Number(parseCell(text)) > 1);
    if (wrong !== undefined) return refuse(`Noisy-OR needs probabilities from 0 to 1, not “${wrong}”.`);
    const values = typed.map((text) => Number(parseCell(text)));
    onFill(tableFrom(variable, parents, noisyOr(values.slice(0, -1), values[values.length - 1])));
  };
  const field = (/** @type {string} */ label, /** @type {string} */ usual) =>
    html`<label>${label} <input name="strength" defaultValue=${usual} /></label>`;
  return html`
    <details class="fill-in">
      <summary>Fill from noisy-OR or a logic gate</summary>
      <form onSubmit=${fill}>
        ${h(Select, { label: "Kind of table", choices: [NOISY, ...Object.keys(GATES)].map((value) => ({ value, label: value })), value: kind.value, onChange: (value) => (kind.value = value) })}
        <p class="aside">${kind.value === NOISY ? `How often each cause alone gives ${truth(variable)}:` : `True means ${[...parents, variable].map(truth).join(", ")}.`}</p>
        ${kind.value === NOISY && [...parents.map((parent) => field(truth(parent), "0.8")), field("None of them (leak)", "0")]}
        <button type="submit" class="button">Fill the table</button>
      </form>
    </details>`;
}
