/** The player's clock. It knows only frames. */

import { batch, computed, signal } from "ui";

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

/**
 * @typedef {object} Driver What a page gives the player.
 * @property {() => Script | null | undefined} script
 * @property {() => void} [moved] The student moved the player.
 * @property {() => void} [studied] The student picked a frame from the timeline.
 * @property {(frame: Frame) => boolean} [brief] Whether a frame is taken in at a glance, with no caption to read.
 * @property {() => boolean} [iterative] Whether its frames are iterations, which go by faster in answer to a click.
 * @property {(step: number) => boolean} [holds] Whether the player must wait before this frame, and keep it secret.
 * @property {() => void} [held] The player has stopped for that reason.
 */
export const driver = signal(/** @type {Driver} */ ({ script: () => null }));

export const script = computed(() => driver.value.script() ?? null);
export const frames = computed(() => script.value?.frames ?? []);
export const place = computed(() => Math.max(0, Math.min(position.value ?? Infinity, frames.value.length)));
export const frame = computed(() => (position.value ? (frames.value[place.value - 1] ?? null) : null));
export const arrived = computed(() => progress.value >= 1);
export const ended = computed(() => Math.max(0, place.value - (arrived.value ? 0 : 1)));
/** The script started by itself, in answer to a click. */
const prompted = signal(false);
const pace = computed(
  () =>
    Math.min(
      prompted.value && driver.value.iterative?.() ? ITERATION_MS : FRAME_MS,
      (prompted.value ? SCRIPT_MS : STUDY_MS) / frames.value.length,
    ) / speed.value,
);
const duration = () => pace.value * (prompted.value || (frame.value && driver.value.brief?.(frame.value)) ? 1 : 2.5);
export const hurried = computed(() => playing.value && pace.value < READABLE_MS);

let animation = 0;

/** @param {number | null} step */
export function rest(step) {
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
  let [time, next, then] = [first, first, performance.now()];
  const tick = (/** @type {number} */ now) => {
    time += Math.min(Math.max(now - then, 0), 100) / length();
    then = now;
    if (time >= last + TRAVEL) return rest(last);
    for (; next <= time; next++) {
      if (!driver.value.holds?.(next)) continue;
      rest(next - 1);
      return driver.value.held?.();
    }
    animation = requestAnimationFrame(tick);
    batch(() => {
      position.value = Math.floor(time);
      progress.value = Math.min((time % 1) / TRAVEL, 1);
    });
  };
  tick(then);
}

export function play(byItself = false) {
  if (!frames.value.length) return rest(0);
  batch(() => {
    driver.value.moved?.();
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
    driver.value.moved?.();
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
    driver.value.studied?.();
  });
}
