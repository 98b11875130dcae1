/** What stands in place of an answer that is on its way, or did not come. */
import { h, html } from "ui";
import { classes } from "#format";
import { retry } from "#state/asking";
import { notice } from "#state/view";
import { IconButton } from "#widgets/controls";

/** After so many milliseconds, a page says that it is waiting. */
export const SLOW = 1500;

/** Tell of something that failed, in the strip of news. @param {unknown} error */
export const complain = (error) => (notice.value = { text: /** @type {Error} */ (error).message, bad: true });

/** @param {import("#source/http").Problem} problem */
const again = ({ code }) =>
  ["unreachable", "cancelled"].includes(code) &&
  html` <button type="button" class="button" onClick=${retry}>Try again</button>`;

/** In a panel. @param {{problem: import("#source/http").Problem}} props */
export const Failure = ({ problem }) => html`<p class="meaning" role="alert">${problem.message}${again(problem)}</p>`;

/** A strip with the progress of long work, or with the reason that there is no answer.
 * @param {{of: import("#page/following").Following<any>}} props */
export function Status({ of: { problem, progress, cancel } }) {
  const failed = problem.value;
  if (failed)
    return html`<div class=${classes("notice", failed.code !== "cancelled" && "bad")} role="alert"><p tabindex="0">${failed.message}</p>${again(failed)}</div>`;
  return (
    progress.value &&
    html`
      <div class="notice">
        <progress aria-label="Progress" value=${progress.value.share} /><p>${progress.value.doing}</p>
        <button type="button" class="button" onClick=${cancel}>Cancel</button>
      </div>`
  );
}

/** Whatever the page has to tell that is not about an answer. */
export function News() {
  const news = notice.value;
  const dismiss = h(IconButton, { icon: "close", label: "Dismiss", quiet: true, onClick: () => (notice.value = null) });
  return (
    news && html`<div class=${classes("notice", news.bad && "bad")}><p tabindex="0">${news.text}</p>${dismiss}</div>`
  );
}
