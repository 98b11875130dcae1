/** Predict mode: the player waits before each message until the student has answered a question about it. */
import { batch, computed, effect, signal } from "ui";
import { arrange, setup } from "#lecture/setup";
import { driver, forward, frames, place, script, seek } from "#player/clock";
import { replay } from "#state/answer";
import { bringUp, inspect, offline, tab } from "#state/view";

export const predicting = computed(() => setup.value.predict && !offline);
/** What to ask about, or "" for each in turn. */
export const form = signal("");
/** By frame: whether the answer was right, or null if the question was skipped. */
export const marks = signal(/** @type {Map<number, boolean | null>} */ (new Map()));

/** Only a frame that moves a bar can ask which way. @param {Frame} frame */
const asks = ({ step, steps, settles }) =>
  Boolean(steps ? steps[1] > steps[0] : step && (form.value !== "direction" || settles));

export const predictable = computed(() => replay.value?.run.frames.some(({ step, steps }) => step || steps) ?? false);
export const active = computed(() => predicting.value && predictable.value);

/** @param {number} step */
export const holds = (step) => active.value && asks(frames.value[step - 1]) && !marks.value.has(step);

/** The next frame that has a question, or 0 if none is left. */
export const upcoming = computed(
  () => frames.value.findIndex((_, index) => index >= place.value && holds(index + 1)) + 1,
);

/** While a question is still to come, nothing that would give its answer away is shown. */
export const guessing = computed(() => upcoming.value > 0);

export const goToQuestion = () => seek(upcoming.value ? upcoming.value - 1 : Infinity);

/** @param {number} step @param {boolean | null} right */
export function mark(step, right) {
  marks.value = new Map(marks.value).set(step, right);
  seek(step - 1);
  forward();
}

export function startAgain() {
  marks.value = new Map();
  seek(0);
  goToQuestion();
}

export function togglePredicting() {
  batch(() => {
    arrange({ predict: !predicting.value });
    if (!predicting.value) tab.value = "working";
    else if (place.value === frames.value.length) startAgain();
  });
  if (predicting.value) bringUp();
}

export const showQuestion = () => inspect([], "predict");

driver.value = { ...driver.value, holds, held: showQuestion };
effect(() => {
  if (script.value) marks.value = new Map();
});
effect(() => {
  if (script.value && upcoming.value) showQuestion();
});
