/** The working of whatever is being inspected. */

import { computed, effect, signal } from "ui";
import { ended, frame, frames, hurried } from "#player/clock";
import { scene } from "#player/playback";
import { own } from "#player/scene";
import { guessing } from "#predict/state";
import * as source from "#source/server";
import { answer, pending, replay } from "#state/answer";
import { attempts, lateness } from "#state/asking";
import { inspecting, parse, pinned, style, variableOf } from "#state/view";

const wanted = computed(() => pinned.value ?? (hurried.value ? null : (frame.value?.subject ?? null)));

/** In predict mode, a result that the player has not reached. Whatever a message was made from has been reached. */
export const withheld = computed(() => {
  if (!guessing.value || !pinned.value) return false;
  const { topic, which } = parse(pinned.value);
  if (topic === "belief") return scene.value?.belief(which) !== own(replay.value?.beliefs ?? null, which);
  const ahead = frames.value.slice(ended.value);
  if (topic === "clique") return ahead.some(({ step }) => step && replay.value?.messages[step - 1]?.to === which);
  return ["evidence", "assignment", "weight"].includes(topic);
});

/** A variable that a loop leaves without a belief has no working either. */
export const subject = computed(() => {
  const name = variableOf(wanted.value);
  return !withheld.value && (name === null || own(replay.value?.beliefs ?? null, name)) ? wanted.value : null;
});

/** The first entry wanted of a long quantity. */
export const page = signal({ subject: "", start: 0 });

const latest = signal(/** @type {{question: Question, working?: Working, problem?: source.Problem} | null} */ (null));
const current = computed(() => (subject.value && answer.value?.replay ? latest.value : null));

export const working = computed(() => current.value?.working ?? null);
export const workingProblem = computed(() => current.value?.problem ?? null);

/** The working on screen is the one before, and its successor is on the way. */
export const stale = computed(
  () => pending.value || working.value?.subject !== subject.value || current.value?.question !== answer.value?.question,
);

export const overdue = lateness(computed(() => stale.value && working.value !== null));

export function keepExplaining() {
  effect(() => {
    const [now, wanted] = [answer.value, subject.value, attempts.value];
    if (!now?.replay || !wanted || !inspecting.value) {
      latest.value = null;
      return;
    }
    const { question } = now;
    const request = new AbortController();
    const start = page.value.subject === wanted ? page.value.start : 0;
    source
      .working(question, { ...style.value, subject: wanted, start }, request.signal)
      .then(
        (working) => ({ question, working }),
        (problem) => ({ question, problem }),
      )
      .then((result) => {
        if (!request.signal.aborted) latest.value = result;
      });
    return () => request.abort();
  });
}
