/** The inspector beside a page's figure. In a slide it stays shut until it is asked for. */
import { h, html } from "ui";
import { embedded, inspecting } from "#state/view";
import { IconButton } from "#widgets/controls";

/** @param {{children?: import("preact").ComponentChildren}} props */
export const Side = ({ children }) =>
  inspecting.value &&
  html`<section class="inspector" id="inspector" aria-label="Inspector"><div class="panel" tabindex="0">${children}</div></section>`;

/** For the toolbar. */
export function SideButton() {
  const label = inspecting.value ? "Hide the working" : "Show the working";
  return embedded && h(IconButton, { icon: "panel", label, onClick: () => (inspecting.value = !inspecting.value) });
}
