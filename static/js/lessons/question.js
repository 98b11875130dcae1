/** The question that ends a step. A wrong answer gets its reason, and another try. */
import { h, html, useSignal } from "ui";
import { Prose } from "#lessons/prose";
import { Problem, post } from "#source/http";
import { Icon } from "#widgets/controls";
import { SLOW } from "#widgets/status";

/** @typedef {{question: LessonQuestion, lesson: string, step: number, answered: boolean, onAnswered: () => void}} Props */

/** @param {boolean} right @param {string} words @param {string | null} [because] */
const verdict = (right, words, because) => html`
  <div class="judged ${right ? "right" : "mistaken"}">
    <strong>${h(Icon, { name: right ? "check" : "close" })}${words}</strong>${because && h(Prose, { html: because })}
  </div>`;

/** The reason may lie below the fold. */
const reveal = () =>
  requestAnimationFrame(() => document.querySelector(".quiz [role=status]")?.scrollIntoView({ block: "nearest" }));

/** @param {Props} props */
function Choices({ question: { choices }, answered, onAnswered }) {
  const tried = useSignal(/** @type {number[]} */ ([]));
  const last = choices[tried.value.at(-1) ?? -1];
  const choose = (/** @type {number} */ index) => {
    tried.value = [...tried.value, index];
    if (choices[index].right) onAnswered();
    else reveal();
  };
  const button = (/** @type {typeof last} */ choice, /** @type {number} */ index) => {
    const look = choice.right ? answered && "right" : tried.value.includes(index) && "mistaken";
    return html`
      <button type="button" class="choice ${look || ""}" onClick=${() => choose(index)}>
        <span class="mark">${look && h(Icon, { name: choice.right ? "check" : "close" })}</span>
        ${h(Prose, { html: choice.text })}
        ${look && html`<span class="unseen">${choice.right ? "(right)" : "(wrong)"}</span>`}
      </button>`;
  };
  return html`
    <div class="choices">${choices.map(button)}</div>
    <div role="status">${last && verdict(last.right, last.right ? "Right." : "Not so.", last.because)}</div>`;
}

/** @param {Props} props */
function Figure({ question: { number, hint }, lesson, step, answered, onAnswered }) {
  const typed = useSignal("");
  const said = useSignal(/** @type {import("preact").ComponentChildren} */ (null));
  const missed = useSignal(false);
  const check = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (answered || !typed.value.trim()) return;
    const slow = setTimeout(() => (said.value = html`<p class="aside">Waiting for the server…</p>`), SLOW);
    try {
      const { right, because } = await post("lessons/mark", { lesson, step, answer: typed.value });
      said.value = right ? verdict(true, `Right: ${number?.answer}.`) : verdict(false, "Not yet.", because ?? hint);
      if (right) return onAnswered();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      said.value = html`<p class="mistake">${error.message}</p>`;
    } finally {
      clearTimeout(slow);
    }
    missed.value = true;
    reveal();
  };
  const giveUp = () => {
    [typed.value, said.value] = ["", html`<p class="aside">The answer is ${number?.answer}.</p>`];
    onAnswered();
  };
  return html`
    <form onSubmit=${check}>
      <input
        aria-label="Your answer" aria-describedby="tolerance" autocomplete="off" spellcheck=${false} maxlength="200"
        readonly=${answered} value=${answered ? typed.value || number?.answer : typed.value}
        onInput=${(/** @type {any} */ event) => (typed.value = event.target.value)}
      />
      ${!answered && html`<button class="button primary">Check</button>`}
      ${!answered && missed.value && html`<button type="button" class="link" onClick=${giveUp}>Show the answer</button>`}
    </form>
    <p class="aside" id="tolerance" hidden=${answered}>A decimal, a fraction or a percentage. ${number?.tolerance}</p>
    <div role="status">${said.value}</div>`;
}

/** @param {Props} props */
export const Question = (props) => html`
  <div class="quiz" role="group" aria-labelledby="asked">
    ${h(Prose, { html: props.question.ask, id: "asked" })}
    ${h(props.question.number ? Figure : Choices, props)}
    ${
      props.question.hint &&
      !props.answered &&
      html`<details><summary>Hint</summary>${h(Prose, { html: props.question.hint })}</details>`
    }
  </div>`;
