/** The figure: an embedded page, driven through the same messages as any host would send. */
import { effect, html, signal } from "ui";
import { VERSION } from "#page/host";
import { notice } from "#state/view";

const wanted = signal(/** @type {{figure: LessonFigure, afresh: boolean} | null} */ (null));
/** The frame's window once it listens, and the page that is in it. */
const ready = signal(/** @type {{frame: Window, page: string} | null} */ (null));
/** @type {string | null} */
let opened = null;

/** Open a figure anew, whatever the student has done to the last one. @param {LessonFigure} figure */
export const show = (figure) => (wanted.value = { figure, afresh: true });

/** Go on to a figure. On the same network, new evidence plays as a click would. @param {LessonFigure} figure */
export const drive = (figure) => (wanted.value = { figure, afresh: false });

/** @param {LessonFigure} figure @param {boolean} afresh */
function settings({ page, set }, afresh) {
  if (page) return { reset: true, ...set };
  const { network, ...rest } = set;
  const [before, now] = [opened, JSON.stringify(network)];
  opened = now;
  return afresh || now !== before ? set : rest;
}

effect(() => {
  if (!wanted.value || ready.value?.page !== wanted.value.figure.page) return;
  const set = settings(wanted.value.figure, wanted.value.afresh);
  ready.value.frame.postMessage({ belieflab: VERSION, set }, location.origin);
});

addEventListener("message", ({ source, data }) => {
  const element = document.querySelector("iframe");
  if (!element?.contentWindow || source !== element.contentWindow || data?.belieflab !== VERSION) return;
  const page = element.dataset.page ?? "";
  if (data.event === "ready") {
    opened = null;
    ready.value = { frame: element.contentWindow, page };
    matchTheme();
  }
  if (data.event === "error" || (data.state && !data.state.example)) element.classList.add("obeying"); // Explore opens on an example
  if (data.event === "error" && page) notice.value = { text: data.detail, bad: true }; // Explore shows its own
});

function matchTheme() {
  const { theme } = document.documentElement.dataset;
  if (theme) ready.value?.frame.document?.documentElement.setAttribute("data-theme", theme);
}

new MutationObserver(matchTheme).observe(document.documentElement, { attributeFilter: ["data-theme"] });

export function Frame() {
  const page = wanted.value?.figure.page;
  if (page === undefined) return null;
  return html`
    <iframe key=${page} title="Figure" data-page=${page} src=${page ? `embed?page=${page}` : "embed"} />`;
}
