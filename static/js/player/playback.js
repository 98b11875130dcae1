/** The player on a network's trace: which script it plays, and what the graph and the inspector then show. */

import { batch, computed, effect, signal } from "ui";
import { driver, ended, frames, pause, place, play, position, rest, script, seek, study } from "#player/clock";
import { preamble, sceneAt } from "#player/scene";
import { replay } from "#state/answer";
import { bringUp, embedded, inspect, pinned, stepOf, tool, trail, variableOf, whole } from "#state/view";
import { network, work } from "#state/work";

driver.value = {
  ...driver.value,
  script: () => replay.value && ((!whole.value && replay.value.change) || replay.value.run),
  moved: follow,
  studied: () => inspect([], "working"),
  brief: ({ step, act }) => Boolean(step) || act?.snapshot !== undefined,
  iterative: () => Boolean(replay.value?.progress),
};

export const scene = computed(
  () => replay.value && script.value && sceneAt(replay.value, network.value, script.value, place.value, ended.value),
);

/** @type {{step: number | null} | null} */
let cued = null;

/** Moving the player hands the inspector back to it, unless a variable is being watched. */
function follow() {
  if (!variableOf(trail.value[0] ?? null) || stepOf(trail.value.at(-1) ?? null)) trail.value = [];
}

/** Show a message's working, at the frame that sends it if this script has one. @param {number} id */
export function studyMessage(id) {
  bringUp();
  const step = frames.value.findIndex((each) => each.step === id) + 1;
  if (step > ended.value) return driver.value.holds?.(step) ? driver.value.held?.() : study(step);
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
