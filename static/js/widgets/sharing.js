/** A page's link, and the same in an iframe. */
import { h, html } from "ui";
import { CopyButton, Selectable } from "#widgets/controls";

/** @param {string} src @param {string} title */
export function snippet(src, title) {
  const frame = document.createElement("iframe");
  const attributes = { src, width: "800", height: "450", title, style: "border:0" };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  return frame.outerHTML;
}

/** @param {string} title @param {string} help @param {string} text @param {string} action */
export const copyField = (title, help, text, action) => html`
  <div class="field">
    <h3>${title}</h3>
    <p class="aside">${help}</p>
    ${h(Selectable, { text, label: title })}
    ${h(CopyButton, { text, label: action })}
  </div>`;

export const onlyHere =
  ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname) &&
  html`<p class="aside">Belief Lab is running on this computer, so links and embed code work only here, and only while it runs.</p>`;

/** @param {{link: string | null, embed: string | null, title: string}} props */
export function Addresses({ link, embed, title }) {
  if (!link || !embed) return html`<p class="meaning">This is too large for a link. Share its file instead.</p>`;
  return html`
    ${copyField("Link", "It opens this page as it stands.", link, "Copy link")}
    ${copyField("Embed code", "Paste it into a slide or a course page.", snippet(embed, title), "Copy embed code")}
    ${onlyHere}`;
}
