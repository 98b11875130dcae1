/** Keeps the address bar and the page in step, so that the link is always the state and back and forward work. */

import { computed, effect, signal } from "ui";
import { setup, USUAL, writeSetup } from "#lecture/setup";
import { playing, position } from "#player/clock";
import { gallery } from "#source/server";
import { pending } from "#state/answer";
import { storedAs } from "#state/documents";
import { fromFragment, toFragment } from "#state/link";
import { openExample, openLink, openStored } from "#state/opening";
import { GESTURE_ENDS, LONGEST, SETTLE } from "#state/packing";
import { ask, embedded, notice, pinned, style, tab, tool, whole } from "#state/view";
import { before, cause, NOTHING, work } from "#state/work";
import { complain } from "#widgets/status";

/** An answer that is on its way or still playing is linked to as finished. */
const step = computed(() => (pending.value || playing.value ? null : position.value));

const state = computed(() => ({
  work: work.value,
  before: before.value,
  setup: setup.value,
  view: {
    whole: whole.value,
    step: step.value,
    pinned: pinned.value,
    tab: tab.value,
    style: style.value,
    tool: tool.value,
    ask: ask.value,
  },
}));

/** The address of a state on another page: "" or "embed". Null if it is too long. @param {string} page */
export function linkTo(page, { work, before, view } = state.value, how = setup.peek()) {
  const fragment = toFragment({ ...work, document: work.document && storedAs(work.document) }, before, view);
  if (fragment.length > LONGEST) return null;
  const link = new URL(`./${page}${fragment}`, location.href);
  if (work.example) link.searchParams.set("example", work.example);
  writeSetup(link.searchParams, page || !embedded ? how : { ...USUAL, theme: how.theme });
  return link.href;
}

/** A demo that is told where to start counts the steps of the whole run, not of the last click. @param {LectureSetup} how */
export const demoLink = (how) => linkTo("embed", { ...state.value, ...(how.step !== null && { before: null }) }, how);

/** A network too large for a link is found again in My networks. @param {"pushState" | "replaceState"} how @param {typeof state.value} what */
function write(how, what) {
  const mine = what.work.document ? `?mine=${encodeURIComponent(storedAs(what.work.document))}` : "";
  history[how](null, "", linkTo(embedded ? "embed" : "", what) ?? location.pathname + mine);
}

async function read() {
  try {
    const linked = fromFragment(location.hash);
    const query = new URLSearchParams(location.search);
    const [mine, id] = [query.get("mine"), query.get("example") ?? gallery[0].id];
    if (await (linked ? openLink(linked) : mine ? openStored(mine, "restore") : openExample(id, "restore"))) return;
  } catch (error) {
    complain(error);
  }
  const reason = notice.value;
  if (work.value === NOTHING) await openExample(gallery[0].id, "restore");
  notice.value = reason;
}

/** In a slide no history is added, since back and forward belong to the deck. */
export async function followAddress() {
  await read();
  /** While an address is being read, the page still shows the state of another. */
  const reading = signal(0);
  let [last, timer] = [state.value, 0];
  const forget = () => {
    clearTimeout(timer);
    timer = 0;
  };
  const flush = () => {
    if (timer) write("replaceState", last);
    forget();
  };
  effect(() => {
    const [now, why] = [state.value, cause.peek()];
    if (now.work !== last.work && (why === "edit" || why === "slide")) {
      flush();
      write(embedded ? "replaceState" : "pushState", now);
    } else if (reading.value || (why === "restore" && pending.value) || now.work === NOTHING) {
      forget();
    } else if (now !== last) {
      timer ||= window.setTimeout(flush, SETTLE);
    }
    last = now;
  });
  for (const ending of GESTURE_ENDS) addEventListener(ending, () => cause.peek() === "amend" && flush());
  addEventListener("beforeunload", () => {
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    flush();
  });
  addEventListener("popstate", async () => {
    reading.value++;
    await read().finally(() => reading.value--);
  });
}
