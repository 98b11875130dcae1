/** Sliders that set likelihood evidence on a variable. */

import { html, useRef } from "ui";
import { titleOf } from "#format";
import { evidence, setFinding } from "#state/work";

/** @param {{variable: Variable}} props */
export function Likelihood({ variable }) {
  const { name, states } = variable;
  const sliding = useRef(false);
  const finding = evidence.value.get(name);
  const values = states.map((state, index) =>
    Array.isArray(finding) ? finding[index] : Number(!finding || finding === state),
  );

  /** @param {number} index @param {number} value @param {boolean} ends whether this ends the gesture */
  const set = (index, value, ends) => {
    if (value !== values[index] && value >= 0)
      setFinding(name, values.with(index, value), sliding.current ? "amend" : "slide");
    sliding.current = !ends;
  };
  /** @param {number} index @param {boolean} ends */
  const handler = (index, ends) => (/** @type {{currentTarget: HTMLInputElement}} */ event) =>
    set(index, event.currentTarget.valueAsNumber, ends);

  return html`
    <p class="meaning">
      For evidence that leaves some doubt: how likely is what you saw, if ${titleOf(variable)} were in each state?
      Only the ratios move the beliefs, and they need not sum to 1.
    </p>
    <div class="sliders">
      ${states.map(
        (state, index) => html`
          <span>${state}</span>
          <input type="range" min="0" max="1" step="0.01" value=${values[index]} onInput=${handler(index, false)}
            onChange=${handler(index, true)} aria-label="Likelihood if ${titleOf(variable)} = ${state}" />
          <input type="number" min="0" step="any" value=${values[index]} onChange=${handler(index, true)}
            aria-label="Exact likelihood if ${titleOf(variable)} = ${state}" />`,
      )}
    </div>
    ${finding && html`<button type="button" class="button" onClick=${() => setFinding(name, null, "slide")}>Retract this evidence</button>`}`;
}
