/** What the student is looking at. */
import { batch, computed, signal } from "ui";
import { setup } from "#lecture/setup";

export const embedded = document.body.classList.contains("embedded");
/** In an exported file, which has answers only to the clicks that it was made for. */
export const offline = document.body.classList.contains("offline");

/** @type {View} */
export const FRESH = {
  whole: false,
  step: null,
  pinned: null,
  tab: "working",
  tool: "observe",
  ask: { x: null, y: null, given: [] },
  style: { notation: "sums", subscripts: "child", figures: "by_hand" },
};

/** Play the whole run, not only what the click changed. */
export const whole = signal(FRESH.whole);
export const tab = signal(FRESH.tab);
/** What a click on a card does: "observe", "intervene", "independence", "cutset", "cluster" or "edit". */
export const tool = signal(FRESH.tool);
export const ask = signal(FRESH.ask);
export const style = signal(FRESH.style);

/** The subjects that were followed back, oldest first. While it is empty the inspector follows the player. */
export const trail = signal(/** @type {string[]} */ ([]));
export const pinned = computed(() => trail.value.at(-1) ?? null);

/** The subject of the term under the pointer. */
export const hovered = signal(/** @type {string | null} */ (null));

/** In a slide the inspector stays shut until something is inspected. */
export const inspecting = signal(!embedded || setup.value.panels.includes("inspector"));

/** Something to tell the student that is not about the current answer. */
export const notice = signal(/** @type {{text: string, bad: boolean} | null} */ (null));

/** @param {string} text */
export const inform = (text) => (notice.value = { text, bad: false });
/** @param {string} text */
export const refuse = (text) => (notice.value = { text, bad: true });

/** @param {string[]} subjects @param {string} [inTab] */
export function inspect(subjects, inTab) {
  batch(() => {
    trail.value = subjects;
    hovered.value = null;
    inspecting.value = true;
    if (inTab) tab.value = inTab;
  });
}

/** "belief:Alarm" is about the topic "belief", and which "Alarm", within any one run too. @param {string | null} subject */
export function parse(subject) {
  const [topic, ...rest] = (subject ?? "").replace(/^(run:\d+|at:\d+|sum):/, "").split(":");
  return { topic, which: rest.join(":") };
}

/** @param {string | null} subject */
export function stepOf(subject) {
  const { topic, which } = parse(subject);
  return topic === "step" ? Number(which) : null;
}

/** @param {string | null} subject */
export function variableOf(subject) {
  const { topic, which } = parse(subject);
  return ["belief", "pi", "lambda", "finding"].includes(topic) ? which : null;
}

/** On an upright phone the inspector is below the screen, so scroll until it fills half. */
export function bringUp() {
  const top = document.getElementById("inspector")?.getBoundingClientRect().top ?? 0;
  if (top > innerHeight / 2) scrollBy({ top: top - innerHeight / 2, behavior: "auto" });
}
