/** Saving the network, its picture or its working as a file. */
import { h, html, useSignal } from "ui";
import { unfinished } from "#editor/shape";
import { asPng, asSvg } from "#lecture/picture";
import { asDrawn, downloadJson, saveAs } from "#shell/files";
import * as source from "#source/server";
import { style } from "#state/view";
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

/** Gives whatever should be said about the file. @param {string} format */
async function saveNetwork(format) {
  const fault = unfinished(network.value);
  if (format === "json") return downloadJson();
  if (fault) throw new source.Problem(`${fault.text} Only Belief Lab's own format can hold an unfinished network.`);
  const { file, notes } = await source.write(asDrawn(), format);
  saveAs(file, format);
  return notes.length ? ["Saved, with these changes:", ...notes] : [];
}

const FOR_SLIDES = [
  {
    name: "Picture (.svg)",
    line: "The graph as it is now, at any size",
    save: async () => saveAs(await asSvg(), "svg"),
  },
  { name: "Picture (.png)", line: "The same, for any program", save: async () => saveAs(await asPng(), "png") },
  {
    name: "Working (.tex)",
    line: "Every step of the run, for pdflatex",
    save: async () => saveAs((await source.latex(work.value, style.value)).file, "tex"),
  },
];

/** @param {{onClose: () => void, onShare: () => void}} props */
export function Save({ onClose, onShare }) {
  const notes = useSignal(/** @type {string[]} */ ([]));
  /** @param {() => Promise<string[] | void> | void} save */
  const attempt = async (save) => {
    notes.value = [];
    try {
      notes.value = (await save()) ?? [];
    } catch (error) {
      if (!(error instanceof source.Problem)) throw error;
      notes.value = [error.message];
    }
  };
  /** @param {string} name @param {string} line @param {Parameters<typeof attempt>[0]} save */
  const tile = (name, line, save) =>
    html`<button type="button" class="tile" onClick=${() => attempt(save)}><b>${name}</b><span>${line}</span></button>`;
  const offered = FORMATS.filter(({ fields }) => fields || !network.value.factors);
  return h(
    Dialog,
    { title: "Save as a file", onClose },
    html`
      <h3>The network</h3>
      <div class="gallery">
        ${offered.map(({ format, name, line }) => tile(`${name} (.${format})`, line, () => saveNetwork(format)))}
      </div>
      <h3>For slides and notes</h3>
      <div class="gallery">
        ${FOR_SLIDES.map(({ name, line, save }) => tile(name, line, save))}
        ${tile("Offline demo (.html)…", "Still clickable, with no server", onShare)}
      </div>
      <div class="outcome" role="status">${notes.value.map((note) => html`<p class="meaning">${note}</p>`)}</div>`,
  );
}
