import { complain } from "#widgets/status";

/** A file dropped anywhere on the page is opened, where the browser would leave the page for it.
 * @param {(file: File) => Promise<unknown>} open */
export function acceptDrops(open) {
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    open(file).catch(complain);
  });
}
