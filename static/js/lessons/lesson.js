/** One lesson: a step at a time, beside the figure. */
import { h, html, useEffect, useRef, useSignal } from "ui";
import { drive, Frame, show } from "#lessons/frame";
import { finish, forget, isDone, kept } from "#lessons/progress";
import { Prose } from "#lessons/prose";
import { Question } from "#lessons/question";
import { address } from "#page/address";
import { Icon } from "#widgets/controls";

/** @param {{id: string, step: LessonStep, count: number}} props */
function Step({ id, step, count }) {
  const { title, question } = step;
  const answered = isDone(id, title);
  const revealed = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    show((answered && question?.then) || step.figure);
    if (!question) finish(id, title);
  }, []);
  const onAnswered = () => {
    finish(id, title);
    if (question) drive(question.then);
    requestAnimationFrame(() => {
      if (document.activeElement === document.body) revealed.current?.focus({ preventScroll: true }); // its button has gone
      revealed.current?.scrollIntoView({ block: "nearest" });
    });
  };
  const follow = (/** @type {any} */ event) => {
    const link = event.target.closest("[data-link]");
    if (link) drive(step.links[link.dataset.link]);
  };
  return html`
    <div onClick=${follow}>
      <h2 tabindex="-1">${title}</h2>
      ${h(Prose, { html: step.text })}
      ${question && h(Question, { question, lesson: id, step: count, answered, onAnswered })}
      <div aria-live="polite" tabindex="-1" ref=${revealed}>${answered && h(Prose, { html: step.after })}</div>
    </div>`;
}

/** @param {{lesson: LessonData, next?: LessonEntry, left: number, onRestart: () => void}} props */
const Ending = ({ lesson, next, left, onRestart }) => html`
  <h2 tabindex="-1">${left ? "The end of the lesson" : "Lesson complete"}</h2>
  <ul class="recap">${lesson.steps.map(({ title }) => html`<li>${title}</li>`)}</ul>
  ${
    lesson.practice.length > 0 &&
    html`
      <h3>Now try it with fresh numbers</h3>
      <div class="practice-links">
        ${lesson.practice.map(({ kind, title }) => html`<a class="button" href="practice?kind=${kind}">${title}</a>`)}
      </div>`
  }
  ${
    next &&
    html`
      <h3>Next lesson</h3>
      <a class="tile" href=${address({ lesson: next.id })}><strong>${next.title}</strong><span>${next.summary}</span></a>`
  }
  <p><button type="button" class="link" onClick=${onRestart}>Clear my answers and start again</button></p>`;

/** @param {{id: string, lesson: LessonData, next?: LessonEntry}} props */
export function Lesson({ id, lesson, next }) {
  const { steps } = lesson;
  const done = steps.map(({ title }) => isDone(id, title));
  /** Counted from 0. One past the last step is the ending. */
  const reached = [...done, false].indexOf(false);
  const linked = () => {
    const count = Number(new URLSearchParams(location.search).get("step"));
    return Number.isInteger(count) && count >= 1 ? Math.min(count - 1, steps.length) : null;
  };
  const at = useSignal(linked() ?? reached % steps.length);
  const text = useRef(/** @type {HTMLElement | null} */ (null));
  const go = (/** @type {number} */ index) => {
    if (index !== at.value) history.pushState(null, "", address({ lesson: id, step: index + 1 }));
    at.value = index;
    requestAnimationFrame(() => {
      text.current?.scrollTo(0, 0);
      text.current?.querySelector("h2")?.focus({ preventScroll: true });
    });
  };
  useEffect(() => {
    document.title = `${lesson.title} · Belief Lab`;
    history.replaceState(null, "", address({ lesson: id, step: at.value + 1 }));
    addEventListener("popstate", () => (at.value = linked() ?? 0));
    const last = steps[steps.length - 1];
    if (at.value === steps.length) show(last.question?.then ?? last.figure);
  }, []);
  const restart = () => {
    forget(id);
    go(0);
  };
  const step = steps[at.value];
  const dot = (/** @type {LessonStep} */ { title }, /** @type {number} */ index) => html`
    <button
      type="button" class=${done[index] ? "done" : ""} title=${title} aria-current=${index === at.value ? "step" : null}
      aria-label="Step ${index + 1}: ${title}${done[index] ? " (done)" : ""}"
      disabled=${index > Math.max(reached, at.value) && !done[index]} onClick=${() => go(index)}
    />`;
  return html`
    <div class="studying">
      <div class="reading">
        <header>
          <a href=${address()} aria-label="All lessons" title="All lessons" class="button square quiet">${h(Icon, { name: "back" })}</a>
          <h1>${lesson.title}</h1>
          <nav aria-label="Steps">${steps.map(dot)}</nav>
        </header>
        <article ref=${text} tabindex="0" aria-label="Text">
          ${
            step
              ? h(Step, { key: at.value, id, step, count: at.value + 1 })
              : h(Ending, { lesson, next, left: steps.length - reached, onRestart: restart })
          }
          ${!kept.value && html`<p class="aside">Your progress cannot be stored in this browser.</p>`}
          ${
            step &&
            html`
              <footer>
                ${at.value > 0 && html`<button type="button" class="button" onClick=${() => go(at.value - 1)}>Back</button>`}
                <button type="button" class="button primary" disabled=${!done[at.value]} onClick=${() => go(at.value + 1)}>
                  ${at.value + 1 < steps.length ? "Continue" : "Finish"}${h(Icon, { name: "forward" })}
                </button>
              </footer>`
          }
        </article>
      </div>
      <${Frame} />
    </div>`;
}
