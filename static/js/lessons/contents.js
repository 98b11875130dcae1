/** The list of lessons, with how far the student has got. */
import { h, html } from "ui";
import { isDone } from "#lessons/progress";
import { Icon } from "#widgets/controls";

/** @param {string} lesson @param {number} [step] */
export const addressOf = (lesson, step) =>
  `lessons?${new URLSearchParams({ lesson, ...(step && { step: String(step) }) })}`;

/** @param {LessonEntry} entry */
const stepsDone = ({ id, steps }) => steps.filter((heading) => isDone(id, heading)).length;

/** @param {{entry: LessonEntry, count: number}} props */
function Card({ entry, count }) {
  const [done, all] = [stepsDone(entry), entry.steps.length];
  const complete = done > 0 && done === all;
  return html`
    <li>
      <a class="lesson ${complete ? "complete" : ""}" href=${addressOf(entry.id)}>
        <span class="ordinal">${complete ? h(Icon, { name: "check" }) : count}</span>
        <strong>${entry.title}</strong>
        <span class=${entry.mistake ? "mistake" : ""}>${entry.mistake ?? entry.summary}</span>
        <small>${complete ? "Complete" : `${done ? `${done} of ` : ""}${all} ${all === 1 ? "step" : "steps"}`}</small>
      </a>
    </li>`;
}

/** @param {{entries: LessonEntry[]}} props */
export function Contents({ entries }) {
  const unfinished = entries.filter((entry) => stepsDone(entry) < entry.steps.length);
  const next = unfinished.find(stepsDone) ?? unfinished[0];
  const part = (/** @type {string} */ name) => html`
    <h2>${name}</h2>
    <ol>${entries.map((entry, index) => entry.part === name && h(Card, { entry, count: index + 1 }))}</ol>`;
  return html`
    <div class="document contents">
      <header>
        <div>
          <h1>Lessons</h1>
          <p class="meaning">One idea at a time, beside a live figure. You predict, and then it shows you.</p>
        </div>
        ${
          next &&
          html`<a class="button primary" href=${addressOf(next.id)}>
            ${entries.some(stepsDone) ? "Continue" : "Start"}: ${next.title}${h(Icon, { name: "forward" })}
          </a>`
        }
      </header>
      ${[...new Set(entries.map((entry) => entry.part))].map(part)}
      <p class="aside">
        The course follows Sael Lee’s lecture on belief propagation, and Imperial College London’s 2017 exam in
        probabilistic inference (C493). Your progress stays in this browser.
      </p>
    </div>`;
}
