import { h, html, useLayoutEffect, useRef } from "ui";
import { IconButton } from "#widgets/controls";

/**
 * A modal dialog that is open for as long as it is rendered.
 * @param {{title: string, onClose: () => void, children?: import("preact").ComponentChildren}} props
 */
export function Dialog({ title, onClose, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const close = () => dialog.current?.close();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return html`
    <dialog ref=${dialog} aria-label=${title} onClose=${onClose}
      onClick=${(/** @type {Event} */ event) => event.target === dialog.current && close()}>
      <div class="sheet">
        <div class="heading">
          <h2>${title}</h2>
          ${h(IconButton, { icon: "close", label: "Close", quiet: true, onClick: close })}
        </div>
        ${children}
      </div>
    </dialog>`;
}
