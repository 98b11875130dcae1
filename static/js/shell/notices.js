/** Refusals and other news. */

import { h, html } from "ui";
import { classes } from "#format";
import { offer } from "#shell/method";
import { answer, retry } from "#state/answer";
import { notice } from "#state/view";
import { canUndo, undo, work } from "#state/work";
import { IconButton } from "#widgets/controls";

/** In a strip above the graph. */
export function Notices() {
  const news = notice.value;
  const dismiss = h(IconButton, { icon: "close", label: "Dismiss", quiet: true, onClick: () => (notice.value = null) });
  return html`<div role="alert">${news && html`<div class=${classes("notice", news.bad && "bad")}><p>${news.text}</p>${dismiss}</div>`}</div>`;
}

/** In the player's place, since there is nothing to play. The graph holds still. */
export function Refusal() {
  const problem = answer.value?.problem;
  if (!problem) return null;
  const unreachable = problem.code === "unreachable";
  return html`
    <div class="notice bad refusal" role="alert">
      <p>${problem.message} ${unreachable && "Your evidence is kept."}</p>
      ${unreachable && html`<button type="button" class="button" onClick=${retry}>Try again</button>`}
      ${problem.code === "limit_exceeded" && work.value.algorithm !== "loopy" && offer("loopy")}
      ${!unreachable && canUndo.value && html`<button type="button" class="button" onClick=${undo}>Undo that</button>`}
    </div>`;
}
