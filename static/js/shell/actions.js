/** The buttons in the site's header. */

import { h, html, useRef, useSignal } from "ui";
import { pause } from "#player/playback";
import { Save } from "#shell/save";
import { Share } from "#shell/share";
import { switchTheme } from "#shell/theme";
import { openFile } from "#state/opening";
import { Icon, IconButton } from "#widgets/controls";

export function Actions() {
  const sharing = useSignal(false);
  const saving = useSignal(false);
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));
  const picked = async (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget: input }) => {
    if (input.files?.length) await openFile(input.files[0]);
    input.value = "";
  };
  const share = () => {
    pause();
    sharing.value = true;
  };
  return html`
    ${h(IconButton, { icon: "theme", label: "Switch between light and dark", quiet: true, onClick: switchTheme })}
    <input type="file" hidden ref=${picker} onChange=${picked} />
    <button type="button" class="button shrinks" onClick=${() => picker.current?.click()}>
      ${h(Icon, { name: "folder" })}<span>Open…</span>
    </button>
    <button type="button" class="button shrinks" aria-haspopup="dialog" onClick=${() => (saving.value = true)}>
      ${h(Icon, { name: "download" })}<span>Save…</span>
    </button>
    ${saving.value && h(Save, { onClose: () => (saving.value = false) })}
    <button type="button" class="button primary shrinks" aria-haspopup="dialog" onClick=${share}>
      ${h(Icon, { name: "share" })}<span>Share or embed</span>
    </button>
    ${sharing.value && h(Share, { onClose: () => (sharing.value = false) })}`;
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
