import { h, html } from "ui";
import { gallery } from "#source/server";
import { openExample } from "#state/opening";
import { work } from "#state/work";
import { Dialog } from "#widgets/dialog";

/** The examples, each with a line on what to try. @param {{onClose: () => void}} props */
export function Gallery({ onClose }) {
  const entries = gallery.map(
    ({ id, name, hint }) => html`
      <button type="button" aria-current=${id === work.value.example} onClick=${() => openExample(id)}>
        <b>${name}</b><span>${hint}</span>
      </button>`,
  );
  const close = (/** @type {{currentTarget: Element}} */ event) => event.currentTarget.closest("dialog")?.close();
  return h(Dialog, { title: "Examples", onClose }, html`<div class="gallery" onClick=${close}>${entries}</div>`);
}
