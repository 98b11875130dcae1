/** One part of an exercise: its question, the student's answer, its mark, hints and solution. */

import { h, html } from "ui";
import { classes } from "#format";
import { Fields } from "#practice/fields";
import { maths, tablesOf } from "#practice/givens";
import { Solution } from "#practice/solution";
import { retry } from "#state/asking";
import { Icon } from "#widgets/controls";
import { counted } from "#widgets/numbers";

/** @param {PracticeMark} mark @param {boolean} peeked */
function verdictOf({ verdict, comment, mistake, marks }, peeked) {
  const named =
    mistake && html`<b>${/^[a-z]/.test(mistake) ? mistake[0].toUpperCase() + mistake.slice(1) : mistake}.</b> `;
  return html`
    <p class="marked ${verdict}" data-mistake=${mistake}>
      ${verdict !== "unreadable" && h(Icon, { name: marks ? "check" : "close" })}
      <span>${named}${maths(comment)}${marks > 0 && peeked && " You had seen the solution, so it is not added to your score."}</span>
    </p>`;
}

/**
 * @param {{which: PracticeWhich, answers: object, part: PracticePart, number: number, work: PracticeWork,
 *   mark?: PracticeMark, onChange: (changes: Partial<PracticeWork>) => void}} props
 */
export function Part({ which, answers, part, number, work, mark, onChange }) {
  const { typed, hints, open, peeked } = work;
  /** @param {Event} event */
  const check = (event) => {
    event.preventDefault();
    onChange({ checked: typed });
    retry();
  };
  const left = part.hints.length - hints;
  return html`
    ${part.heading && html`<h2 class="task">${maths(part.heading)}</h2>`}
    <div class=${classes("part", mark?.verdict)} data-part=${part.id} role="group" aria-labelledby="prompt-${number}">
      <p class="asks">
        <b>${number}</b><span id="prompt-${number}">${maths(part.prompt)}</span>
        <small>${counted(part.marks, "mark")}</small>
      </p>
      ${tablesOf(part.tables)}
      <form onSubmit=${check}>
        ${h(Fields, { form: part.form, typed, onChange: (typed) => onChange({ typed }) })}
        <div class="buttons">
          <button class="button primary">Check</button>
          ${part.hints.length > 0 && html`<button type="button" class="button" aria-disabled=${left <= 0} onClick=${() => left > 0 && onChange({ hints: hints + 1 })}>${hints ? (left > 0 ? "Another hint" : "No more hints") : "Hint"}</button>`}
          <button type="button" class="button quiet" aria-expanded=${open} onClick=${() => onChange({ open: !open, peeked: peeked || !(open || mark?.marks) })}>
            ${open ? "Hide solution" : "Solution"}
          </button>
        </div>
      </form>
      <div aria-live="polite">
        ${mark && verdictOf(mark, peeked)}
        ${part.hints.slice(0, hints).map((hint, index) => html`<p class="clue"><b>Hint ${index + 1}.</b> ${maths(hint)}</p>`)}
      </div>
      ${open && h(Solution, { which, answers, part: part.id })}
    </div>`;
}
