/** The player's keys. */
import { back, forward, frames, playOrPause, seek } from "#player/clock";

/** @type {Record<string, () => void>} */
const KEYS = { " ": playOrPause, ArrowLeft: back, ArrowRight: forward, Home: () => seek(0), End: () => seek(Infinity) };

/** Whether a key belongs to whatever has the focus. @param {KeyboardEvent} event */
export function taken({ key, target, ctrlKey, metaKey, altKey, defaultPrevented }) {
  const within = (/** @type {string} */ selector) => target instanceof Element && Boolean(target.closest(selector));
  if (defaultPrevented || ctrlKey || metaKey || altKey || within("dialog, textarea, select, input, .scroller"))
    return true;
  return (
    (key === " " && within("button, a, summary")) || ([" ", "Home", "End", "Delete"].includes(key) && within(".panel"))
  );
}

/** @param {KeyboardEvent} event */
export const playerAction = (event) => (frames.value.length && !taken(event) ? KEYS[event.key] : undefined);

/** Ctrl+Z, and Ctrl+Shift+Z or Ctrl+Y. @param {KeyboardEvent} event @param {{undo: () => unknown, redo: () => unknown}} history */
export function historyAction({ key, target, ctrlKey, metaKey, altKey, shiftKey }, { undo, redo }) {
  const typing = target instanceof Element && target.closest("dialog, textarea, input:not([type=range])");
  if (typing || altKey || !(ctrlKey || metaKey)) return undefined;
  return { z: shiftKey ? redo : undo, y: redo }[key.toLowerCase()];
}

/** Do whatever `actionFor` makes of each key, in place of the browser. */
export function obeyKeys(actionFor = playerAction) {
  addEventListener("keydown", (event) => {
    const action = !event.defaultPrevented && actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
