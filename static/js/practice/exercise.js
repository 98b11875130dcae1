/** One exercise. The server marks every checked part again at each check, since a later part may follow from an earlier. */
import { computed, effect, h, html, signal } from "ui";
import { following } from "#page/following";
import { address, freshSeed } from "#practice/address";
import { attemptAt, keep } from "#practice/attempts";
import { untouched } from "#practice/fields";
import { Givens } from "#practice/givens";
import { Part } from "#practice/part";
import { Icon } from "#widgets/controls";
import { Dialog } from "#widgets/dialog";
import { Status } from "#widgets/status";

/** @param {PracticeWhich} which @param {PracticePart[]} parts */
function attempt(which, parts) {
  const works = signal(attemptAt(which)?.parts ?? {});
  /** @param {PracticePart} part @returns {PracticeWork} */
  const workOn = ({ id, form }) => works.value[id] ?? { typed: untouched(form), checked: null, hints: 0, open: false, peeked: false };
  const answers = computed(() => Object.fromEntries(parts.flatMap((part) => (workOn(part).checked ? [[part.id, workOn(part).checked]] : []))));
  /** @type {import("#page/following").Following<Record<string, PracticeMark>>} */
  const marking = following("practice/mark", () => (Object.keys(answers.value).length ? { ...which, answers: answers.value } : null));
  const marked = signal(answers.value);
  effect(() => void (marking.stale.value || (marked.value = answers.value)));
  /** A mark shows only beside the answer that earned it. @param {PracticePart} part */
  const markOf = (part) => (JSON.stringify(marked.value[part.id]) === JSON.stringify(workOn(part).typed) ? marking.found.value?.[part.id] : undefined);
  const standing = computed(() => ({
    score: parts.reduce((sum, part) => sum + (workOn(part).peeked ? 0 : (markOf(part)?.marks ?? 0)), 0),
    outOf: parts.reduce((sum, { marks }) => sum + marks, 0),
    finished: parts.every((part) => workOn(part).peeked || markOf(part)?.marks),
  }));
  const kept = signal(true);
  effect(() => {
    const settled = (!marking.stale.value && standing.value) || attemptAt(which) || standing.value;
    const { score, outOf, finished } = settled;
    if (Object.keys(works.value).length) kept.value = keep({ ...which, parts: works.value, score, outOf, finished });
  });
  /** @param {PracticePart} part @param {Partial<PracticeWork>} changes */
  const change = (part, changes) => (works.value = { ...works.value, [part.id]: { ...workOn(part), ...changes } });
  const clear = () => (works.value = Object.fromEntries(parts.map((part) => [part.id, { typed: untouched(part.form), checked: null, hints: 0, open: false, peeked: false }])));
  return { workOn, markOf, standing, kept, marking, change, clear };
}

/** @param {PracticeKind} kind @param {PracticeWhich} which @param {PracticeExercise} exercise */
export function exerciseView({ title, varies }, which, exercise) {
  const { workOn, markOf, standing, kept, marking, change, clear } = attempt(which, exercise.parts);
  const consulting = signal(false);
  const another = varies
    ? html`<a class="button" href=${address({ ...which, seed: freshSeed() })}>Another one</a>`
    : html`<button type="button" class="button" onClick=${clear}>Start again</button>`;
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
          ${exercise.parts.map((part, index) => h(Part, { which, part, number: index + 1, work: workOn(part), mark: markOf(part), onChange: (changes) => change(part, changes) }))}
          ${finished && html`<p class="ending"><b>${score === outOf ? "Full marks." : `${score} of ${outOf}.`}</b>${another}<a class="button quiet" href=${address()}>All topics</a></p>`}
        </section>
      </div>
      <button type="button" class="button consult" aria-haspopup="dialog" onClick=${() => (consulting.value = true)}>What is given</button>
      ${consulting.value && h(Dialog, { title: "What is given", onClose: () => (consulting.value = false) }, givens())}`;
  };
}
