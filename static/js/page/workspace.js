/** A page's toolbar, and the inspector beside its figure. Their buttons are Explore's, in the same places. */
import { h, html } from "ui";
import { embedded, inspecting } from "#state/view";
import { IconButton } from "#widgets/controls";

/** @typedef {import("#page/linked").Linked} Linked */

/** @param {{page: Linked}} props */
const History = ({ page }) => html`
  ${h(IconButton, { icon: "undo", label: "Undo", disabled: !page.canUndo.value, onClick: page.undo })}
  ${h(IconButton, { icon: "redo", label: "Redo", disabled: !page.canRedo.value, onClick: page.redo })}
  <button type="button" class="button" aria-disabled=${!page.canReset.value} onClick=${() => page.canReset.value && page.reset()}>Reset</button>`;

/** @param {{page: Linked}} props */
function SlideButtons({ page }) {
  const label = inspecting.value ? "Hide the working" : "Show the working";
  const name = document.querySelector("main")?.id ?? "";
  return html`
    ${h(IconButton, { icon: "panel", label, onClick: () => (inspecting.value = !inspecting.value) })}
    ${h(IconButton, { icon: "away", label: "Open in Belief Lab", onClick: () => open(page.link(name) ?? name, "_blank", "noopener") })}`;
}

/** `onward` leads to the next stage or page. @param {{title: string, page: Linked, tools: unknown, onward?: unknown}} props */
export const Toolbar = ({ title, page, tools, onward }) => html`
  <div class="toolbar tools">
    <h1 class="unseen">${title}</h1>
    ${tools}
    ${onward && html`<div class="buttons onward">${onward}</div>`}
    <div class="buttons history">${h(History, { page })}${embedded && html`<div class="buttons">${h(SlideButtons, { page })}</div>`}</div>
  </div>`;

/** In a slide it stays shut until it is asked for. A `panel` of another name starts at its top.
 * @param {{tabs?: unknown, panel?: string, children?: import("preact").ComponentChildren}} props */
export const Side = ({ tabs, panel, children }) =>
  inspecting.value &&
  html`
    <section class="inspector" id="inspector" aria-label="Inspector">
      ${tabs && html`<div class="tabs">${tabs}</div>`}
      <div class="panel" key=${panel} tabindex="0">${children}</div>
    </section>`;
