/** The link to the page as it stands, and a demo of it for a slide, with a live preview. */
import { h, html, signal, useEffect, useSignal } from "ui";
import { DemoFile } from "#lecture/demo-file";
import { DemoForm } from "#lecture/demo-form";
import { USUAL } from "#lecture/setup";
import { downloadJson } from "#shell/files";
import { button } from "#shell/strip";
import { demoLink, linkTo } from "#state/address";
import { network, variables } from "#state/work";
import { useSize } from "#widgets/chart";
import { Dialog } from "#widgets/dialog";
import { copyField, onlyHere, snippet } from "#widgets/sharing";

const SLIDE = { width: 800, height: 450 };
/** The preview reloads once the instructor has stopped ticking boxes. */
const PAUSE_MS = 350;

/** Kept while the dialog is shut, since a lecture's demos tend to be alike. */
const chosen = signal(USUAL);
let chosenFor = variables.peek();

/** @param {Partial<LectureSetup>} changes */
const set = (changes) => (chosen.value = { ...chosen.value, ...changes });

/** A new frame for each address, since a changed one would add to the history. @param {{address: string}} props */
function Preview({ address }) {
  const { ref, width } = useSize();
  const shown = useSignal("");
  useEffect(() => {
    const timer = setTimeout(() => (shown.value = address), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [address]);
  return html`
    <div class="demo-preview" ref=${ref}>
      ${shown.value && html`<iframe key=${shown.value} title="Preview" src=${shown.value} ...${SLIDE} style="transform:scale(${width / SLIDE.width})" />`}
    </div>`;
}

/** @param {{onClose: () => void}} props */
export function Share({ onClose }) {
  if (chosenFor !== variables.value) set({ clickable: null, step: null });
  chosenFor = variables.value;
  const how = chosen.value;
  const [link, embed] = [linkTo(""), demoLink(how)];
  const code = snippet(embed ?? "", `Belief Lab: ${network.value.name}`);
  return h(
    Dialog,
    { title: "Share or embed", onClose },
    link && embed
      ? html`
        <div class="demo-link">${copyField("Link", "It opens this page as it stands.", link, "Copy link")}${onlyHere}</div>
        <div class="demo">
          ${h(DemoForm, { how, set })}
          ${h(Preview, { address: embed })}
          <div class="demo-ways">
            ${copyField("Embed code", "For a slide or a course page.", code, "Copy embed code")}
            ${h(DemoFile, { how })}
          </div>
        </div>`
      : html`<p class="meaning">This network is too large for a link. Share its file instead.</p>${button("Download the file", downloadJson)}`,
  );
}
