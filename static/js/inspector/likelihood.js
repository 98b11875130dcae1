/** Sliders that set likelihood evidence on a variable. */

import { html, useRef } from "ui";
import { titleOf } from "#format";
import { selected } from "#graph/focus";
import { inspect } from "#state/view";
import { evidence, setFinding } from "#state/work";

/** @param {{variable: Variable}} props */
export function Likelihood({ variable }) {
  const { name, states } = variable;
  const sliding = useRef(false);
  const finding = evidence.value.get(name);
  const values = states.map((state, index) =>
    Array.isArray(finding) ? finding[index] : Number(!finding || finding === state),
  );

  /** A gesture is one drag, or one key for as long as it is held. @param {{repeat?: boolean}} event */
  const begin = ({ repeat = false }) => (sliding.current &&= repeat);
  /** Left unselected, the variable would follow the player away from under the hand. */
  const hold = () => selected.value === name || inspect([`belief:${name}`]);

  /** @param {number} index */
  const setter =
    (index) =>
    (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget: input }) => {
      if (!(input.valueAsNumber >= 0)) input.valueAsNumber = values[index];
      if (input.valueAsNumber === values[index]) return;
      hold();
      setFinding(name, values.with(index, input.valueAsNumber), sliding.current ? "amend" : "slide");
      sliding.current = input.type === "range";
    };
  const retract = () => finding && setFinding(name, null, "slide");

  return html`
    <p class="meaning">
      For evidence that leaves some doubt: how likely is what you saw, if ${titleOf(variable)} were in each state?
      Only the ratios move the beliefs, and they need not sum to 1.
    </p>
    <div class="sliders" onPointerDown=${begin} onKeyDown=${begin} onfocusout=${begin} onfocusin=${hold}>
      ${states.map(
        (state, index) => html`
          <span>${state}</span>
          <input type="range" min="0" max="1" step="0.01" value=${values[index]} onInput=${setter(index)}
            aria-label="Likelihood if ${titleOf(variable)} = ${state}" />
          <input type="number" min="0" step="any" value=${values[index]} onChange=${setter(index)}
            aria-label="Exact likelihood if ${titleOf(variable)} = ${state}" />`,
      )}
    </div>
    <button type="button" class="button" aria-disabled=${!finding} onClick=${retract}>Retract this evidence</button>`;
}
