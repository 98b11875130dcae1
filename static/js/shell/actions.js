/** The buttons in the site's header. */

import { h, html, signal, useRef } from "ui";
import { present } from "#lecture/presenting";
import { pause } from "#player/clock";
import { switchTheme } from "#shell/theme";
import { openFile } from "#state/opening";
import { refuse } from "#state/view";
import { Icon, IconButton } from "#widgets/controls";

const dialog = signal(/** @type {import("preact").ComponentChildren} */ (null));
const onClose = () => (dialog.value = null);

/** The dialogs load when they are first wanted. @param {() => Promise<import("preact").ComponentChildren>} load */
async function show(load) {
  pause();
  try {
    dialog.value = await load();
  } catch {
    refuse("The server cannot be reached. Reload the page once it is back.");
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
