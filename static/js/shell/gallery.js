import { h, html, useSignal } from "ui";
import { gallery } from "#source/server";
import { allStored, forget, storedAs } from "#state/documents";
import { openEmpty, openExample, openStored } from "#state/opening";
import { work } from "#state/work";
import { IconButton } from "#widgets/controls";
import { Dialog } from "#widgets/dialog";
import { counted } from "#widgets/numbers";

/** @param {string} name @param {string} line @param {boolean} current @param {() => unknown} open */
function tile(name, line, current, open) {
  const choose = (/** @type {{currentTarget: Element}} */ event) => [
    event.currentTarget.closest("dialog")?.close(),
    open(),
  ];
  return html`<button type="button" class="tile" aria-current=${current} onClick=${choose}><b>${name}</b><span>${line}</span></button>`;
}

/** The student's own networks, and the examples with a line on what to try. @param {{onClose: () => void}} props */
export const Gallery = ({ onClose }) =>
  h(
    Dialog,
    { title: "Networks", onClose },
    html`
      <h3>My networks</h3>
      <div class="gallery">
        ${tile("New Bayesian network", "Variables, arcs and their tables.", false, () => openEmpty(false))}
        ${tile("New Markov field", "Variables and factors, with no directions.", false, () => openEmpty(true))}
        <${Mine} />
      </div>
      <h3>Examples</h3>
      <div class="gallery">${gallery.map(({ id, name, hint }) => tile(name, hint, id === work.value.example, () => openExample(id)))}</div>`,
  );

function Mine() {
  const records = useSignal(allStored());
  return records.value.map(({ id, saved, body: { network } }) => {
    const name = String(network.name || "Untitled");
    const when = new Date(saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const remove = () => {
      if (confirm(`Delete ${name} from this browser?`)) forget(id);
      records.value = allStored();
    };
    return html`
      <div class="mine" key=${id}>
        ${tile(name, `${counted(network.variables?.length ?? 0, "variable")}, saved ${when}`, id === storedAs(work.value.document ?? ""), () => openStored(id))}
        ${h(IconButton, { icon: "close", label: `Delete ${name}`, quiet: true, onClick: remove })}
      </div>`;
  });
}
