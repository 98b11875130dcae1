/** Questions to the source, which follow the page's state. */
import { effect, signal } from "ui";

const LATE_MS = 350;

/** Goes up to ask again whatever failed. */
export const attempts = signal(0);
export const retry = () => attempts.value++;

/** Whether a wait has gone on long enough to show. Fading at once would repaint every number and slow a quick answer.
 * @param {{value: boolean}} waiting */
export function lateness(waiting) {
  const late = signal(false);
  effect(() => {
    late.value = false;
    const timer = waiting.value ? setTimeout(() => (late.value = true), LATE_MS) : undefined;
    return () => clearTimeout(timer);
  });
  return late;
}

/**
 * Ask again whenever a signal that `request` reads changes. The reply is null until it comes, and if nothing is asked.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T> | null} request
 */
export function asking(request) {
  const reply = signal(/** @type {{found?: T, problem?: import("#source/server").Problem} | null} */ (null));
  effect(() => {
    const [asked] = [new AbortController(), attempts.value];
    reply.value = null;
    request(asked.signal)
      ?.then(
        (found) => ({ found }),
        (problem) => ({ problem }),
      )
      .then((result) => {
        if (!asked.signal.aborted) reply.value = result;
      });
    return () => asked.abort();
  });
  return reply;
}
