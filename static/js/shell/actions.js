/** The buttons in the site's header. */

import { h, html, signal, useRef } from "ui";
import { present } from "#lecture/presenting";
import { pause } from "#player/clock";
import { switchTheme } from "#shell/theme";
import { openFile } from "#state/opening";
import { notice } from "#state/view";
import { Icon, IconButton } from "#widgets/controls";

const dialog = signal(/** @type {import("preact").ComponentChildren} */ (null));
const onClose = () => (dialog.value = null);

/** The dialogs load when they are first wanted. @param {() => Promise<import("preact").ComponentChildren>} load */
async function show(load) {
  pause();
  try {
    dialog.value = await load();
  } catch {
    notice.value = { text: "The server cannot be reached. Reload the page once it is back.", bad: true };
  }
}

const share = () => show(async () => h((await import("#shell/share")).Share, { onClose }));
const save = () => show(async () => h((await import("#shell/save")).Save, { onClose, onShare: share }));

export function Actions() {
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));
  const picked = async (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget: input }) => {
    if (input.files?.length) await openFile(input.files[0]);
    input.value = "";
  };
  return html`
    ${h(IconButton, { icon: "theme", label: "Switch between light and dark", quiet: true, onClick: switchTheme })}
    <span class="present">${h(IconButton, { icon: "screen", label: "Presenter view", quiet: true, onClick: () => present(true) })}</span>
    <input type="file" hidden ref=${picker} onChange=${picked} />
    <button type="button" class="button shrinks" onClick=${() => picker.current?.click()}>
      ${h(Icon, { name: "folder" })}<span>Open…</span>
    </button>
    <button type="button" class="button shrinks" aria-haspopup="dialog" onClick=${save}>
      ${h(Icon, { name: "download" })}<span>Save…</span>
    </button>
    <button type="button" class="button primary shrinks" aria-haspopup="dialog" onClick=${share}>
      ${h(Icon, { name: "share" })}<span>Share or embed</span>
    </button>
    ${dialog.value}`;
}

/** A file dropped anywhere on the page is opened. */
export function acceptDrops() {
  const hasFile = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => hasFile(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    openFile(file);
  });
}
