/** The player's clock. It knows only frames. */

import { batch, computed, effect, signal } from "ui";
import { preamble, sceneAt } from "#player/scene";
import { replay } from "#state/answer";
import { bringUp, embedded, inspect, pinned, stepOf, tool, trail, variableOf, whole } from "#state/view";
import { network, work } from "#state/work";

const FRAME_MS = 1100;
/** A long script is played faster, so that no click takes longer than this to show its result. */
const SCRIPT_MS = 9000;
/** One that the student asked to see may take this long. */
const STUDY_MS = 120_000;
const ITERATION_MS = 450;
/** The share of a frame that its message spends travelling. It rests for the remainder. */
const TRAVEL = 0.7;
/** Frames shorter than this go by too fast to read. */
const READABLE_MS = 600;

export const calm = matchMedia("(prefers-reduced-motion: reduce)");
export const speed = signal(1);
export const playing = signal(false);

/** The current frame, counted from 1. It is 0 before the first, and null for the finished run with none singled out. */
export const position = signal(/** @type {number | null} */ (null));
/** How far the current frame's message has travelled, from 0 to 1. */
export const progress = signal(1);

export const script = computed(() => replay.value && ((!whole.value && replay.value.change) || replay.value.run));
export const frames = computed(() => script.value?.frames ?? []);
export const place = computed(() => Math.max(0, Math.min(position.value ?? Infinity, frames.value.length)));
export const frame = computed(() => (position.value ? (frames.value[place.value - 1] ?? null) : null));
export const arrived = computed(() => progress.value >= 1);
export const ended = computed(() => Math.max(0, place.value - (arrived.value ? 0 : 1)));
export const scene = computed(
  () => replay.value && script.value && sceneAt(replay.value, network.value, script.value, place.value, ended.value),
);

/** The script started by itself, in answer to a click. */
const prompted = signal(false);
const pace = computed(
  () =>
    Math.min(
      prompted.value && replay.value?.progress ? ITERATION_MS : FRAME_MS,
      (prompted.value ? SCRIPT_MS : STUDY_MS) / frames.value.length,
    ) / speed.value,
);
/** A frame that is not a message has a caption to read. */
const duration = () =>
  pace.value * (prompted.value || frame.value?.step || frame.value?.act?.snapshot !== undefined ? 1 : 2.5);
export const hurried = computed(() => playing.value && pace.value < READABLE_MS);

let animation = 0;
/** @type {{step: number | null} | null} */
let cued = null;

/** @param {number | null} step */
function rest(step) {
  cancelAnimationFrame(animation);
  batch(() => {
    position.value = step;
    progress.value = 1;
    playing.value = false;
  });
}

/** Play the frames from `first` to `last`. @param {number} first @param {number} last @param {() => number} length */
function run(first, last, length) {
  cancelAnimationFrame(animation);
  let [time, then] = [first, performance.now()];
  const tick = (/** @type {number} */ now) => {
    time += Math.min(Math.max(now - then, 0), 100) / length();
    then = now;
    if (time >= last + TRAVEL) return rest(last);
    animation = requestAnimationFrame(tick);
    batch(() => {
      position.value = Math.floor(time);
      progress.value = Math.min((time % 1) / TRAVEL, 1);
    });
  };
  tick(then);
}

/** Moving the player hands the inspector back to it, unless a variable is being watched. */
function follow() {
  if (!variableOf(trail.value[0] ?? null) || stepOf(trail.value.at(-1) ?? null)) trail.value = [];
}

export function play(byItself = false) {
  if (!frames.value.length) return rest(0);
  batch(() => {
    follow();
    playing.value = true;
    prompted.value = byItself;
    run((place.value % frames.value.length) + 1, frames.value.length, duration);
  });
}

export const pause = () => rest(position.value);
export const playOrPause = () => (playing.value ? pause() : play());

/** @param {number} step */
export function seek(step) {
  batch(() => {
    follow();
    rest(Math.max(0, Math.min(step, frames.value.length)));
  });
}

export const back = () => seek(place.value - 1);

export function forward() {
  const next = place.value + 1;
  batch(() => {
    seek(next);
    if (next <= frames.value.length) run(next, next, () => (0.7 * FRAME_MS) / speed.value);
  });
}

/** Stop at a frame and show its working. @param {number} step */
export function study(step) {
  batch(() => {
    seek(step);
    inspect([], "working");
  });
}

/** Show a message's working, at the frame that sends it if this script has one. @param {number} id */
export function studyMessage(id) {
  bringUp();
  const step = frames.value.findIndex((each) => each.step === id) + 1;
  if (step > ended.value) return study(step);
  pause();
  inspect([`step:${id}`], "working");
}

/** @param {boolean} wholeRun */
export function chooseScript(wholeRun) {
  batch(() => {
    whole.value = wholeRun;
    seek(0);
    play();
  });
}

/** Rest at this step when the next answer comes, instead of playing it. @param {number | null} step */
export function cue(step) {
  cued = { step };
  rest(step);
}

/** Whatever is selected after a click, while its answer is on the way, stays selected. */
const trailWhenAsked = signal(trail.value);
effect(() => {
  if (work.value) trailWhenAsked.value = trail.peek();
});

/** A new answer has come: play it, unless it was cued or a slider is setting it.
 * @param {import("#state/answer").Answer} answer */
export function begin({ cause, question }) {
  const sliding = cause === "slide" || cause === "amend" || (tool.value === "edit" && !embedded);
  const step = cued && (cause === "restore" || !replay.value?.before) ? cued.step : sliding ? null : undefined;
  if (replay.value) cued = null;
  if (step !== undefined) return rest(step);
  if (trail.value === trailWhenAsked.value || !variableOf(pinned.value)) trail.value = [];
  const clicked =
    replay.value?.before ||
    question.evidence.size ||
    question.do.size ||
    question.algorithm === "cutset" ||
    replay.value?.progress;
  rest(script.value && clicked ? preamble(script.value) : null);
  if (position.value !== null && position.value < frames.value.length) play(true);
}
