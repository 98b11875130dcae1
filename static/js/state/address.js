/** Keeps the address bar and the page in step, so that the link is always the state and back and forward work. */

import { computed, effect } from "ui";
import { position } from "#player/playback";
import { gallery } from "#source/server";
import { pending } from "#state/answer";
import { fromFragment, toFragment } from "#state/link";
import { complain, openExample, openLink } from "#state/opening";
import { embedded, notice, pinned, style, tab, whole } from "#state/view";
import { before, cause, NOTHING, work } from "#state/work";

/** Browsers refuse a page that rewrites its address too often. */
const SETTLE = 250;

/** Longer addresses do not survive in every browser. */
const LONGEST = 500_000;

const view = computed(() => ({
  whole: whole.value,
  step: position.value,
  pinned: pinned.value,
  tab: tab.value,
  style: style.value,
}));

/** The address of the current state on another page: "" or "embed". Null if it is too long. @param {string} page */
export function linkTo(page) {
  const fragment = toFragment(work.value, before.value, view.value);
  const query = work.value.example ? `?example=${encodeURIComponent(work.value.example)}` : "";
  return fragment.length > LONGEST ? null : new URL(`./${page}${query}${fragment}`, location.href).href;
}

/** @param {"pushState" | "replaceState"} how */
const write = (how) => history[how](null, "", linkTo(embedded ? "embed" : "") ?? location.pathname);

async function read() {
  try {
    const linked = fromFragment(location.hash);
    const id = new URLSearchParams(location.search).get("example") ?? gallery[0].id;
    if (await (linked ? openLink(linked) : openExample(id, "restore"))) return;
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
  let [written, timer] = [{ work: work.value, view: view.value }, 0];
  effect(() => {
    const now = { work: work.value, view: view.value };
    const [why, waiting] = [cause.peek(), pending.value];
    clearTimeout(timer);
    if (now.work !== written.work && (why === "edit" || why === "slide")) {
      write(embedded ? "replaceState" : "pushState");
    } else if (!waiting && now.work !== NOTHING && (why !== "restore" || now.view !== written.view)) {
      timer = window.setTimeout(write, SETTLE, "replaceState");
    }
    written = now;
  });
  addEventListener("popstate", () => {
    clearTimeout(timer);
    read();
  });
}
