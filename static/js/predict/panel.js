/** Predict mode's question, and then the working against the student's answer. */
import { computed, h, html, signal, useEffect, useLayoutEffect, useRef } from "ui";
import { following } from "#page/following";
import { place, playing, script } from "#player/clock";
import { form, goToQuestion, mark, marks, startAgain, upcoming } from "#predict/state";
import { post } from "#source/http";
import { asked } from "#source/server";
import { answer, replay } from "#state/answer";
import { hovered, inspect, style } from "#state/view";
import { Icon, Select } from "#widgets/controls";
import { WorkingSheet } from "#widgets/sheet";
import { Failure } from "#widgets/status";

/**
 * @typedef {{right: boolean, reason: string, rows: string[][]}} Verdict
 * @typedef {{form: string, prompt: string, labels: string[], subject: string, given: Working | null, verdict: Verdict | null}} Prediction
 */

const FORMS = [
  { value: "", label: "A mix of questions" },
  { value: "message", label: "Which message" },
  { value: "direction", label: "Which way" },
  { value: "numbers", label: "The numbers" },
];

const latest = signal(/** @type {Prediction & {script: Script | null, step: number, chosen: string} | null} */ (null));
const marked = computed(() => {
  const last = latest.value;
  return last?.script === script.value && last.step === place.value && marks.value.has(last.step) ? last : null;
});
/** Why an answer to this question could not be marked. */
const trouble = signal(/** @type {{question: object, problem: import("#source/http").Problem} | null} */ (null));

const request = computed(() => {
  const question = answer.value?.question;
  if (!question || marked.value || upcoming.value !== place.value + 1) return null;
  const before = script.value === replay.value?.change && question.before ? Object.fromEntries(question.before) : null;
  return { ...asked(question), ...style.value, before, frame: upcoming.value, form: form.value || null };
});

/** @type {import("#page/following").Following<Prediction>} */
const prediction = following("predict", () => request.value);
/** @type {import("#page/following").Following<Working>} */
const solution = following("working", () => {
  const question = answer.value?.question;
  return marked.value && question ? { ...asked(question), ...style.value, subject: marked.value.subject } : null;
});

/** @param {number | string[]} given */
async function submit(given) {
  const question = request.value;
  if (!question) return;
  try {
    const found = /** @type {Prediction} */ (await post("predict", { ...question, guess: given }));
    if (question !== request.value) return;
    const chosen = found.form === "direction" && !found.verdict?.right ? found.labels[Number(given)] : "";
    latest.value = { ...found, script: script.value, step: question.frame, chosen };
    mark(question.frame, found.verdict?.right ?? null);
  } catch (error) {
    trouble.value = { question, problem: /** @type {import("#source/http").Problem} */ (error) };
  }
}

const followBack = (/** @type {string} */ subject) => inspect([subject], "working");

export function PredictPanel() {
  const answered = [...marks.value.values()].filter((each) => each !== null);
  return html`
    <div class="options predict-options">
      ${h(Select, { label: "What to predict", choices: FORMS, value: form.value, onChange: (value) => (form.value = value) })}
      <span class="aside">${answered.length > 0 && `${answered.filter(Boolean).length} of ${answered.length} right`}</span>
    </div>
    ${h(marked.value ? Marked : request.value ? Asking : Between, null)}`;
}

function Between() {
  if (playing.value) return null;
  if (upcoming.value)
    return html`
      <p class="meaning">There is nothing to ask about the next step. Play on, or go straight to a question.</p>
      <button type="button" class="button primary" onClick=${goToQuestion}>Next question</button>`;
  return html`
    <h2>No more messages to predict</h2>
    <p class="meaning">Click some evidence for a new set, or go through these again.</p>
    <button type="button" class="button" onClick=${startAgain}>Start again</button>`;
}

/** The control that was pressed has gone, so its successor takes the focus. @param {unknown} key */
function useFocus(key) {
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const lost = document.activeElement === document.body || document.activeElement?.matches(".panel");
    if (lost && latest.value)
      ref.current?.querySelector(/** @type {"input"} */ ("input, button"))?.focus({ preventScroll: true });
  }, [key]);
  return ref;
}

function Skip() {
  const skip = () => {
    latest.value = latest.value && { ...latest.value, step: 0 };
    mark(upcoming.value, null);
  };
  return html`<button type="button" class="button" onClick=${skip}>Skip</button>`;
}

function Asking() {
  const found = prediction.stale.value ? null : prediction.found.value;
  const ref = useFocus(found);
  useEffect(() => {
    hovered.value = found?.form === "direction" ? found.subject : null;
    return () => (hovered.value = null);
  }, [found]);
  if (prediction.problem.value) return html`${h(Failure, { problem: prediction.problem.value })}<${Skip} />`;
  if (!found) return null;
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  const typed = (event) => {
    event.preventDefault();
    submit(new FormData(event.currentTarget).getAll("entry").map(String));
  };
  return html`
    <form class="prediction" ref=${ref} key=${JSON.stringify(request.value)} onSubmit=${typed}>
      ${form.value && form.value !== found.form && html`<p class="aside">This step has no question of that kind, so here is another.</p>`}
      <h2>${found.prompt}</h2>
      ${
        found.given
          ? found.labels.map(
              (label) => html`<label>${label}<input type="text" name="entry" required autocomplete="off" /></label>`,
            )
          : found.labels.map(
              (label, index) =>
                html`<button type="button" class="tile" onClick=${() => submit(index)}>${label}</button>`,
            )
      }
      ${trouble.value?.question === request.value && h(Failure, { problem: trouble.value.problem })}
      <div class="buttons">
        ${found.given && html`<button class="button primary">Check</button>`}
        <${Skip} />
      </div>
    </form>
    ${found.given && h(WorkingSheet, { working: found.given, onFollow: followBack, options: false })}`;
}

function moveOn() {
  goToQuestion();
  latest.value = latest.value && { ...latest.value, step: 0 };
}

function Marked() {
  const { verdict, chosen, prompt } = /** @type {NonNullable<typeof marked.value>} */ (marked.value);
  const ref = useFocus(verdict);
  const working = !solution.stale.value && solution.found.value;
  return html`
    <div class="prediction" ref=${ref}>
      <p class="meaning">${prompt}</p>
      <div class="verdict ${verdict?.right ? "good" : "wrong"}" role="status">
        <b>${h(Icon, { name: verdict?.right ? "check" : "close" })}${verdict?.right ? "Right." : "Not quite."}</b>
        ${chosen && ` You said “${chosen}”.`}${" "}${verdict?.reason}
      </div>
      ${
        Boolean(verdict?.rows.length) &&
        html`
          <div class="scroller"><table>
            <thead><tr><th class="key">Entry</th><th>Yours</th><th>The message</th></tr></thead>
            <tbody>${verdict?.rows.map(([entry, ...both]) => html`<tr><td class="key">${entry}</td>${both.map((each) => html`<td>${each}</td>`)}</tr>`)}</tbody>
          </table></div>`
      }
      <div class="buttons"><button type="button" class="button primary" onClick=${moveOn}>${upcoming.value ? "Next question" : "Finish"}</button></div>
    </div>
    ${working && h(WorkingSheet, { working, onFollow: followBack })}`;
}
