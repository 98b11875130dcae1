/** A page that has nothing to show until the server has answered. */
import { html, signal } from "ui";
import { Problem } from "#source/http";
import { SLOW } from "#widgets/status";

/** @typedef {() => import("preact").ComponentChildren} Page */

const WAITING = html`<div class="notice" role="status"><progress aria-label="Progress" /><p>Waiting for the server…</p></div>`;

/** @param {Problem} problem @param {unknown} wayOut */
const refusal = ({ message, code }, wayOut) => html`
  <div class="document">
    <h1>${code === "invalid_lesson" ? "This lesson has a mistake" : "This cannot be opened"}</h1>
    <p class="mistake" role="alert">${message}</p>
    ${code === "unreachable" ? html`<button type="button" class="button" onClick=${() => location.reload()}>Try again</button>` : wayOut}
  </div>`;

/** @param {Promise<Page>} coming @param {unknown} [wayOut] a link, for an address that the server refuses @returns {Page} */
export function whenLoaded(coming, wayOut) {
  const shown = signal(/** @type {Page} */ (() => null));
  const timer = setTimeout(() => (shown.value = () => WAITING), SLOW);
  coming
    .finally(() => clearTimeout(timer))
    .then(
      (page) => (shown.value = page),
      (problem) => {
        if (!(problem instanceof Problem)) throw problem;
        shown.value = () => refusal(problem, wayOut);
      },
    );
  return () => html`<${shown.value} />`;
}
