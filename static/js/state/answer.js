/** The engine's answer to the current work. Only the newest question's answer is ever shown. */

import { batch, computed, effect, signal, untracked } from "ui";
import { unfinished } from "#editor/shape";
import * as source from "#source/server";
import { attempts, lateness, retry } from "#state/asking";
import { before, cause, NOTHING, work } from "#state/work";

/** @typedef {{question: Question, cause: import("#state/work").Cause, replay: Replay | null, problem: source.Problem | null}} Answer */

const latest = signal(/** @type {Answer | null} */ (null));

/** @type {Question | null} */
let last = null;

/** The same object for as long as nothing that the engine sees has changed. */
const question = computed(() => {
  const { arrangement: _, ...rest } = work.value;
  const next = { ...rest, before: before.value };
  const keys = /** @type {(keyof Question)[]} */ (Object.keys(next));
  if (keys.some((key) => next[key] !== last?.[key])) last = next;
  return work.value === NOTHING ? null : last;
});

export const answer = computed(() => (latest.value?.question.network === work.value.network ? latest.value : null));
export const replay = computed(() => answer.value?.replay ?? null);
export const pending = computed(() => latest.value?.question !== question.value);
export const late = lateness(pending);
export const problem = computed(() => (pending.value ? null : (answer.value?.problem ?? null)));

/** @type {AbortController | null} */
let inFlight = null;

/** A network that is still being typed in is not worth asking about. @param {Question} asked @param {AbortSignal} signal */
async function answerTo(asked, signal) {
  const fault = unfinished(asked.network);
  if (fault) throw new source.Problem(fault.text, "unfinished", fault.variables);
  return source.replay(asked, signal);
}

/** @param {Question} asked @param {(answer: Answer) => void} arrived */
async function ask(asked, arrived) {
  inFlight?.abort();
  const request = new AbortController();
  inFlight = request;
  const about = { question: asked, cause: cause.value };
  /** @type {Answer} */
  const result = await answerTo(asked, request.signal).then(
    (replay) => ({ ...about, replay, problem: null }),
    (problem) => ({ ...about, replay: null, problem }),
  );
  if (request.signal.aborted) return;
  inFlight = null;
  batch(() => {
    latest.value = result;
    arrived(result);
  });
  if (question.value && question.value !== asked) ask(question.value, arrived);
}

/**
 * Keep the answer up to date. A click overtakes whatever is in flight; a moving slider waits its turn, so that
 * answers keep coming however slow the connection.
 * @param {(answer: Answer) => void} arrived
 */
export function keepAnswering(arrived) {
  effect(() => {
    const [asked] = [question.value, attempts.value];
    untracked(() => {
      const wanted = pending.value || problem.value;
      if (asked && wanted && !(inFlight && cause.value === "amend")) ask(asked, arrived);
    });
  });
  addEventListener("online", () => problem.value && retry());
}
