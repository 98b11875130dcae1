import { h, html } from "ui";
import { downloadJson } from "#shell/save";
import { button } from "#shell/strip";
import { linkTo } from "#state/address";
import { network } from "#state/work";
import { CopyButton, Selectable } from "#widgets/controls";
import { Dialog } from "#widgets/dialog";

/** @param {string} source */
function snippet(source) {
  const frame = document.createElement("iframe");
  const attributes = {
    src: source,
    width: "800",
    height: "450",
    title: `Belief Lab: ${network.value.name}`,
    style: "border:0",
  };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  return frame.outerHTML;
}

/** @param {string} title @param {string} help @param {string} text @param {string} action */
const field = (title, help, text, action) => html`
  <div class="field">
    <h3>${title}</h3>
    <p class="aside">${help}</p>
    ${h(Selectable, { text, label: title })}
    ${h(CopyButton, { text, label: action })}
  </div>`;

/** The link to the page as it stands, and the same in an iframe. @param {{onClose: () => void}} props */
export function Share({ onClose }) {
  const [link, embed] = [linkTo(""), linkTo("embed")];
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return h(
    Dialog,
    { title: "Share or embed", onClose },
    link && embed
      ? html`
        ${field("Link", "It holds the network, the evidence, the positions and the step.", link, "Copy link")}
        ${field("Embed code", "Paste it into a slide or a course page. Page Up and Page Down still turn the slides.", snippet(embed), "Copy embed code")}
        ${local && html`<p class="aside">Belief Lab is running on this computer, so these work only here, and only while it runs.</p>`}`
      : html`<p class="meaning">This network is too large for a link. Share its file instead.</p>${button("Download the file", downloadJson)}`,
  );
}
