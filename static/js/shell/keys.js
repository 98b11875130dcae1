/** Keys that work anywhere on the page. */
import { deleteVariable } from "#editor/edits";
import { editing, linking } from "#editor/selection";
import { zoomBy } from "#graph/stage";
import { back, forward, playOrPause, seek } from "#player/playback";
import { inHand } from "#state/tools";
import { embedded, trail } from "#state/view";
import { redo, undo, variables } from "#state/work";

/** @type {Record<string, () => void>} */
const PLAIN = {
  " ": playOrPause,
  ArrowLeft: back,
  ArrowRight: forward,
  Home: () => seek(0),
  End: () => seek(Infinity),
  "+": () => zoomBy(1.3),
  "=": () => zoomBy(1.3),
  "-": () => zoomBy(1 / 1.3),
  Escape: () => ([trail.value, linking.value] = [[], null]),
  Delete: () =>
    inHand.value === "edit" && variables.value.has(editing.value ?? "") && deleteVariable(editing.value ?? ""),
};

/** A click in a slide takes the keys from the deck, so hand these back, as reveal.js's own messages.
 * @param {"prev" | "next"} method */
function turnSlide(method) {
  parent.postMessage(JSON.stringify({ method, args: [] }), "*");
  parent.focus();
}

/** @param {KeyboardEvent} event */
function actionFor({ key, target, ctrlKey, metaKey, altKey, shiftKey }) {
  const within = (/** @type {string} */ selector) => target instanceof Element && target.closest(selector);
  if (embedded && (key === "PageUp" || key === "PageDown")) return () => turnSlide(key === "PageUp" ? "prev" : "next");
  if (altKey || within("dialog, textarea, select, input:not([type=range])")) return undefined;
  if (ctrlKey || metaKey) return { z: shiftKey ? redo : undo, y: redo }[key.toLowerCase()];
  if (within("input, .scroller") || (key === " " && within("button, a"))) return undefined;
  if ([" ", "Home", "End", "Delete"].includes(key) && within(".panel")) return undefined;
  return PLAIN[key];
}

export function listenForKeys() {
  addEventListener("keydown", (event) => {
    const action = !event.defaultPrevented && actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
