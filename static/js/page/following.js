/** An answer that follows the page's state. The last one stays on screen until the next has come. */
import { batch, computed, effect, signal, untracked } from "ui";
import { Problem, post, postLong } from "#source/http";
import { attempts } from "#state/asking";
import { SLOW } from "#widgets/status";

/**
 * Post whatever `question` gives, whenever that changes; null asks nothing. A quick question waits its turn, so that
 * answers keep coming during a drag. A `long` one overtakes the last, reports its progress and can be cancelled.
 * @template T
 * @param {string} route @param {() => object | null} question
 */
export function following(route, question, { long = false } = {}) {
  const wanted = computed(() => JSON.stringify(question()));
  const found = signal(/** @type {T | null} */ (null));
  const outcome = signal(/** @type {{asked: string, problem: Problem | null}} */ ({ asked: "null", problem: null }));
  const progress = signal(/** @type {Partial<Headway> | null} */ (null));
  /** @type {AbortController | null} */
  let inFlight = null;

  /** @param {string} asked @param {Problem | null} problem @param {T | null} answer */
  function settle(asked, problem, answer = found.value) {
    inFlight?.abort();
    inFlight = null;
    batch(() => ([found.value, outcome.value, progress.value] = [answer, { asked, problem }, null]));
    if (wanted.value !== asked) ask();
  }

  function ask() {
    const [asked, request] = [wanted.value, new AbortController()];
    if (asked === "null") return settle(asked, null, null);
    inFlight?.abort();
    inFlight = request;
    batch(() => ([outcome.value, progress.value] = [{ asked: "", problem: null }, null]));
    const reply = long
      ? postLong(route, JSON.parse(asked), request.signal, (heard) => (progress.value = heard))
      : post(route, JSON.parse(asked), request.signal);
    setTimeout(() => {
      if (!request.signal.aborted) progress.value ??= { doing: "Waiting for the server…" };
    }, SLOW);
    reply.then(
      (answer) => request.signal.aborted || settle(asked, null, answer),
      (problem) => request.signal.aborted || settle(asked, problem),
    );
  }

  effect(() => {
    const [asked] = [wanted.value, attempts.value];
    untracked(() => {
      const answered = outcome.value.asked === asked && !outcome.value.problem;
      if (!answered && (long || !inFlight || asked === "null")) ask();
    });
  });

  const pending = computed(() => outcome.value.asked !== wanted.value);
  return {
    /** The last answer, which is to an earlier question while `stale`. */
    found,
    progress,
    pending,
    stale: computed(() => pending.value || Boolean(outcome.value.problem)),
    problem: computed(() => (pending.value ? null : outcome.value.problem)),
    cancel: () => settle(wanted.value, new Problem("You cancelled this.", "cancelled")),
  };
}

/** @template T @typedef {ReturnType<typeof following<T>>} Following */
