/** Which steps are done, by lesson and heading. Where the browser will not store it, it lasts as long as the page. */
import { signal } from "ui";

const KEY = "belieflab.lessons";
const FORMAT = 1;

/** @typedef {[lesson: string, heading: string][]} Done */

/** Null if storage fails, or holds what this version must not overwrite. @returns {Done | null} */
function stored() {
  try {
    const { format, done } = JSON.parse(localStorage.getItem(KEY) ?? "null") ?? { format: FORMAT, done: [] };
    return format === FORMAT ? done.filter(Array.isArray) : null;
  } catch (error) {
    return error instanceof DOMException ? null : [];
  }
}

const done = signal(stored() ?? []);
export const kept = signal(stored() !== null);

addEventListener("storage", () => (done.value = stored() ?? done.value));

/** @param {Done} steps */
function keep(steps) {
  done.value = steps;
  try {
    if (kept.value) localStorage.setItem(KEY, JSON.stringify({ format: FORMAT, done: steps }));
  } catch {
    kept.value = false;
  }
}

/** @param {string} lesson @param {string} heading */
export const isDone = (lesson, heading) => done.value.some((each) => each[0] === lesson && each[1] === heading);

/** @param {string} lesson @param {string} heading */
export const finish = (lesson, heading) => isDone(lesson, heading) || keep([...done.value, [lesson, heading]]);

/** @param {string} lesson */
export const forget = (lesson) => keep(done.value.filter((each) => each[0] !== lesson));
