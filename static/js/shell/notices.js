/** Refusals and other news. */

import { html } from "ui";
import { classes } from "#format";
import { downloadJson } from "#shell/files";
import { offer } from "#shell/method";
import { button } from "#shell/strip";
import { answer } from "#state/answer";
import { retry } from "#state/asking";
import { unsaved } from "#state/documents";
import { clickCard, inHand, takeTool } from "#state/tools";
import { canUndo, undo, work } from "#state/work";
import { News } from "#widgets/status";

/** In a strip above the graph. */
export function Notices() {
  return html`<div role="alert"><${News} />${
    unsaved.value.has(work.value.document) &&
    html`
    <div class="notice bad">
      <p>This browser's storage is full or switched off, so your work is not being saved.</p>
      ${button("Download it", downloadJson)}
    </div>`
  }</div>`;
}

/** In the player's place, since there is nothing to play. The graph holds still. */
export function Refusal() {
  const problem = answer.value?.problem;
  if (!problem) return null;
  const unreachable = problem.code === "unreachable";
  return html`
    <div class=${classes("notice refusal", work.value.network.variables.length && "bad")} role="alert">
      <p>${problem.message} ${unreachable && "Your evidence is kept."}</p>
      ${unreachable && button("Try again", retry)}
      ${problem.code === "limit_exceeded" && work.value.algorithm !== "loopy" && offer("loopy")}
      ${problem.code === "unfinished" && inHand.value !== "edit" && button("Edit it", () => [takeTool("edit"), clickCard(problem.variables[0])])}
      ${!unreachable && problem.code !== "unfinished" && canUndo.value && button("Undo that", undo)}
    </div>`;
}
