/** Saving the network as a file. */
import { h, html, useSignal } from "ui";
import { unfinished } from "#editor/shape";
import { grid } from "#graph/grid";
import { currentArrangement } from "#graph/network-diagram";
import * as source from "#source/server";
import { unsaved } from "#state/documents";
import { network, work } from "#state/work";
import { Dialog } from "#widgets/dialog";

const FORMATS = [
  { format: "json", name: "Belief Lab", line: "JSON, with everything kept", fields: true },
  { format: "bif", name: "BIF", line: "bnlearn, pgmpy, pyAgrum" },
  { format: "xmlbif", name: "XMLBIF", line: "AIspace, Weka, JavaBayes" },
  { format: "net", name: "Hugin", line: "Also SamIam, GeNIe and Netica" },
  { format: "xdsl", name: "GeNIe", line: "XDSL" },
  { format: "uai", name: "UAI", line: "Numbers only, for solvers", fields: true },
];

/** The network with each card where it is on screen. @returns {Network} */
function asDrawn() {
  if (grid.value) return network.value;
  const { positions } = currentArrangement();
  const [left, top] = /** @type {const} */ (["x", "y"]).map((axis) =>
    Math.min(...[...positions.values()].map((point) => point[axis])),
  );
  const variables = network.value.variables.map((variable) => {
    const { x = 0, y = 0 } = positions.get(variable.name) ?? {};
    return {
      ...variable,
      position: /** @type {[number, number]} */ ([Math.round(x - left) + 120, Math.round(y - top) + 80]),
    };
  });
  return { ...network.value, variables };
}

/** @param {Blob} file @param {string} format */
function download(file, format) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: `${network.value.name || "network"}.${format}`,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** This needs no server, and keeps unfinished rows: such a file is marked as a draft, which only the page opens. */
export function downloadJson() {
  const data = { ...asDrawn(), ...(unfinished(network.value) && { draft: true }) };
  download(new Blob([JSON.stringify(data)], { type: "application/json" }), "json");
  unsaved.value = new Set([...unsaved.value].filter((each) => each !== work.value.document));
}

/** @param {{onClose: () => void}} props */
export function Save({ onClose }) {
  const notes = useSignal(/** @type {string[]} */ ([]));
  /** @param {string} format */
  const save = async (format) => {
    const fault = unfinished(network.value);
    notes.value = [];
    if (format === "json") return downloadJson();
    try {
      if (fault) throw new source.Problem(`${fault.text} Only Belief Lab's own format can hold an unfinished network.`);
      const written = await source.write(asDrawn(), format);
      download(written.file, format);
      notes.value = written.notes.length ? ["Saved, with these changes:", ...written.notes] : [];
    } catch (error) {
      if (!(error instanceof source.Problem)) throw error;
      notes.value = [error.message];
    }
  };
  const offered = FORMATS.filter(({ fields }) => fields || !network.value.factors);
  return h(
    Dialog,
    { title: "Save as a file", onClose },
    html`
      <div class="gallery">
        ${offered.map(({ format, name, line }) => html`<button type="button" class="tile" onClick=${() => save(format)}><b>${name} (.${format})</b><span>${line}</span></button>`)}
      </div>
      <div role="status">${notes.value.map((note) => html`<p class="meaning">${note}</p>`)}</div>`,
  );
}
