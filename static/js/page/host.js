/** The postMessage interface between a framed page and the page that holds it. See docs/teaching.md. */
import { computed, effect } from "ui";

export const VERSION = 1;

/** A deck opened from a file has no origin to name. @param {{event: string} & Record<string, unknown>} message */
export const tellHost = (message) => parent.postMessage({ belieflab: VERSION, ...message }, "*");

/** Call `act` with each of our messages that comes from the parent window. @param {(message: any) => void} act */
export const hearHost = (act) =>
  addEventListener("message", ({ source, data }) => source === parent && data?.belieflab === VERSION && act(data));

/**
 * Obey the host's `set` messages, one at a time and in order, and tell it the state whenever that changes.
 * @param {{set: (changes: Record<string, any>) => unknown, state: () => unknown}} page `state` reads signals
 */
export function serveHost({ set, state }) {
  if (parent === window) return;
  const current = computed(() => JSON.stringify(state() ?? null));
  const report = () => tellHost({ event: "state", state: JSON.parse(current.value) });
  let queue = Promise.resolve();
  hearHost((message) => {
    if (!message.set) return;
    queue = queue
      .then(() => set(message.set))
      .then(report, (error) => tellHost({ event: "error", detail: error.message }));
  });
  tellHost({ event: "ready" });
  effect(report);
}
