/** The working of a message or a belief, in the style that the student chose. */

import { h, html } from "ui";
import { scene } from "#player/playback";
import { inspect, style, trail, variableOf } from "#state/view";
import { page, stale } from "#state/working";
import { CopyButton, choicesOf, Segmented } from "#widgets/controls";
import { WorkingSheet } from "#widgets/sheet";

/** @param {{working: Working}} props */
export const WorkingView = ({ working }) =>
  h(WorkingSheet, {
    working,
    stale,
    onFollow: (subject) => inspect([...(trail.value.length ? trail.value : [working.subject]), subject]),
    onPage: (start) => (page.value = { subject: working.subject, start }),
    caveat: h(StillToCome, { subject: working.subject }),
    options: h(Options, { working }),
  });

/** @param {{subject: string}} props */
function StillToCome({ subject }) {
  const waiting = scene.value?.waiting.has(variableOf(subject) ?? "");
  return (
    waiting &&
    html`<p class="aside">These are its figures once its messages have arrived. The player is not there yet.</p>`
  );
}

/** @type {Record<keyof Style, {label: string, choices: Record<string, string>}>} */
const STYLES = {
  figures: { label: "Figures", choices: { by_hand: "As by hand", normalised: "Normalised" } },
  notation: { label: "Notation", choices: { sums: "Sums", matrix: "Matrices" } },
  subscripts: { label: "Subscripts", choices: { child: "Child", both: "Sender, receiver" } },
};

/** @param {{option: keyof Style}} props */
export const StyleChoice = ({ option }) =>
  h(Segmented, {
    label: STYLES[option].label,
    value: style.value[option],
    choices: choicesOf(STYLES[option].choices),
    onChange: (value) => (style.value = { ...style.value, [option]: value }),
  });

/** @param {{working: Working}} props */
const Options = ({ working: { latex, styles } }) => html`
  <div class="options">
    ${styles.includes("figures") && h(StyleChoice, { option: "figures" })}
    ${h(CopyButton, { text: latex, label: "Copy LaTeX" })}
  </div>
  ${
    styles.includes("notation") &&
    html`
    <div class="options">
      ${h(StyleChoice, { option: "notation" })}
      <div class="labelled"><span aria-hidden="true">Subscripts</span>${h(StyleChoice, { option: "subscripts" })}</div>
    </div>`
  }`;
