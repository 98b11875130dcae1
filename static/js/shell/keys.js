/** Keys that work anywhere on the page. */
import { deleteVariable } from "#editor/edits";
import { editing, linking } from "#editor/selection";
import { zoomBy } from "#graph/stage";
import { present } from "#lecture/presenting";
import { historyAction, obeyKeys, playerAction, taken } from "#player/keys";
import { inHand } from "#state/tools";
import { trail } from "#state/view";
import { redo, undo, variables } from "#state/work";

/** @type {Record<string, () => void>} */
const PLAIN = {
  "+": () => zoomBy(1.3),
  "=": () => zoomBy(1.3),
  "-": () => zoomBy(1 / 1.3),
  Escape() {
    [trail.value, linking.value] = [[], null];
    present(false);
  },
  Delete: () =>
    inHand.value === "edit" && variables.value.has(editing.value ?? "") && deleteVariable(editing.value ?? ""),
};

/** @param {KeyboardEvent} event */
function actionFor(event) {
  return historyAction(event, { undo, redo }) ?? playerAction(event) ?? (taken(event) ? undefined : PLAIN[event.key]);
}

export const listenForKeys = () => obeyKeys(actionFor);
