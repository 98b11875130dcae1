/** What the strips of options share. */
import { batch, html } from "ui";
import { chooseScript } from "#player/playback";
import { tab } from "#state/view";

/** @param {string} label @param {() => void} onClick */
export const button = (label, onClick) =>
  html`<button type="button" class="button" onClick=${onClick}>${label}</button>`;

/** Play the whole run, with the steps that teach the method. */
export function fromTheStart() {
  batch(() => {
    tab.value = "working";
    chooseScript(true);
  });
}
