/** One exercise: what it gives, beside its parts. */
import { h, html, signal } from "ui";
import { address } from "#page/address";
import { attempt } from "#practice/attempt";
import { Givens } from "#practice/givens";
import { Part } from "#practice/part";
import { freshSeed } from "#practice/seed";
import { Icon } from "#widgets/controls";
import { Dialog } from "#widgets/dialog";
import { Status } from "#widgets/status";

/** @param {PracticeKind} kind @param {PracticeWhich} which @param {PracticeExercise} exercise */
export function exerciseView({ title, varies }, which, exercise) {
  const { answers, workOn, markOf, standing, kept, marking, change, clear } = attempt(which, exercise.parts);
  const consulting = signal(false);
  const another = varies
    ? html`<a class="button" href=${address({ ...which, seed: freshSeed() })}>Another one</a>`
    : html`<button type="button" class="button" onClick=${() => confirm("Clear all your answers to this paper?") && clear()}>Start again</button>`;
  return () => {
    const { score, outOf, finished } = standing.value;
    const edges = exercise.parts.filter(({ form }) => form.type === "edges").flatMap((part) => workOn(part).typed);
    const givens = () => h(Givens, { exercise, added: edges.map((edge) => edge.split("–")) });
    return html`
      <div class="practice-bar">
        <a class="button square" href=${address()} aria-label="All topics" title="All topics">${h(Icon, { name: "back" })}</a>
        <h1>${title}</h1>
        <span class="badge ${score === outOf ? "exact" : ""}">${score} of ${outOf}</span>
        ${another}
      </div>
      ${h(Status, { of: marking })}
      ${!kept.value && html`<div class="notice"><p>This browser will not keep your answers, so they are lost when you leave.</p></div>`}
      <div class="exercise">
        <section aria-label="What is given" tabindex="0">${givens()}</section>
        <section aria-label="Questions">
          ${exercise.parts.map((part, index) => h(Part, { which, answers: answers.value, part, number: index + 1, work: workOn(part), mark: markOf(part), onChange: (changes) => change(part, changes) }))}
          ${finished && html`<p class="ending"><b>${score === outOf ? "Full marks." : `${score} of ${outOf}.`}</b>${another}<a class="button quiet" href=${address()}>All topics</a></p>`}
        </section>
      </div>
      <button type="button" class="button consult" aria-haspopup="dialog" onClick=${() => (consulting.value = true)}>What is given</button>
      ${consulting.value && h(Dialog, { title: "What is given", onClose: () => (consulting.value = false) }, givens())}`;
  };
}
