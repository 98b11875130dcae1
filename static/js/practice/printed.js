/** A sheet that was saved as a file, which holds its own data. */
import { h, html, render } from "ui";
import { loadFormulas } from "#inspector/formula";
import { Printout } from "#practice/printout";

const sheet = JSON.parse(document.getElementById("recording")?.textContent ?? "");
await loadFormulas();
render(
  html`<div class="document" tabindex="0"><h1 class="unseen">${sheet.title}</h1>${h(Printout, { sheet })}</div>`,
  /** @type {HTMLElement} */ (document.querySelector("main")),
);
