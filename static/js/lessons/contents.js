/** The list of lessons, with how far the student has got. */

import { h, html } from "ui";
import { isDone } from "#lessons/progress";
import { address } from "#page/address";
import { Icon } from "#widgets/controls";
import { counted } from "#widgets/numbers";

/** @param {LessonEntry} entry */
const stepsDone = ({ id, steps }) => steps.filter((heading) => isDone(id, heading)).length;

/** @param {{entry: LessonEntry, count: number}} props */
function Card({ entry, count }) {
  const [done, all] = [stepsDone(entry), entry.steps.length];
  const complete = done > 0 && done === all;
  return html`
    <li>
      <a class="tile lesson ${complete ? "complete" : ""}" href=${address({ lesson: entry.id })}>
        <span class="ordinal">${complete ? h(Icon, { name: "check" }) : count}</span>
        <strong>${entry.title}</strong>
        <span class=${entry.mistake ? "mistake" : ""}>${entry.mistake ?? entry.summary}</span>
        <small>${complete ? "Complete" : `${done ? `${done} of ` : ""}${counted(all, "step")}`}</small>
      </a>
    </li>`;
}

/** @param {{entries: LessonEntry[]}} props */
export function Contents({ entries }) {
  const unfinished = entries.filter((entry) => stepsDone(entry) < entry.steps.length);
  const next = unfinished.find(stepsDone) ?? unfinished[0];
  const part = (/** @type {string} */ name) => html`
    <h2>${name}</h2>
    <ol class="gallery">${entries.map((entry, index) => entry.part === name && h(Card, { entry, count: index + 1 }))}</ol>`;
  return html`
    <div class="document contents">
      <header>
        <div>
          <h1>Lessons</h1>
          <p class="meaning">One idea at a time, beside a live figure. You predict, and then it shows you.</p>
        </div>
        ${
          next &&
          html`<a class="button primary" href=${address({ lesson: next.id })}>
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
