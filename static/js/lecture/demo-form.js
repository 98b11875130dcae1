/** The instructor's choices for a demo. */
import { h, html } from "ui";
import { titleOf } from "#format";
import { PANELS } from "#lecture/setup";
import { replay } from "#state/answer";
import { network } from "#state/work";
import { choicesOf, Select, useMore } from "#widgets/controls";

const MOST_STEPS = 200;
const THEMES = { "": "The viewer's theme", light: "Light", dark: "Dark" };

/** @param {string} label @param {boolean} checked @param {() => void} onChange */
const tick = (label, checked, onChange) =>
  html`<label><input type="checkbox" checked=${checked} onChange=${onChange} /><span>${label}</span></label>`;

/** The chosen names with one more or one fewer, in their usual order. @param {string[]} all @param {string[]} chosen @param {string} name */
const toggled = (all, chosen, name) => all.filter((each) => chosen.includes(each) !== (each === name));

/** @typedef {{how: LectureSetup, set: (changes: Partial<LectureSetup>) => void}} Props */

/** @param {Props} props */
export const DemoForm = ({ how, set }) => html`
  <div class="demo-form">
    <fieldset>
      <legend>Show</legend>
      ${Object.entries(PANELS).map(([name, label]) =>
        tick(label, how.panels.includes(name), () => set({ panels: toggled(Object.keys(PANELS), how.panels, name) })),
      )}
    </fieldset>
    ${h(Clickable, { how, set })}
    ${h(Start, { how, set })}
    <fieldset>
      <legend>Look</legend>
      ${h(Select, { label: "Theme", choices: choicesOf(THEMES), value: how.theme ?? "", onChange: (theme) => set({ theme: theme || null }) })}
      ${tick("Large type", how.presenter, () => set({ presenter: !how.presenter }))}
    </fieldset>
  </div>`;

/** @param {Props} props */
function Clickable({ how, set }) {
  const names = network.value.variables.map(({ name }) => name);
  const chosen = how.clickable ?? names;
  const { shown, button } = useMore(network.value.variables, 12);
  /** @param {string[]} clickable */
  const choose = (clickable) => set({ clickable: clickable.length === names.length ? null : clickable });
  return html`
    <fieldset>
      <legend>
        Can be clicked
        <button type="button" class="link" onClick=${() => choose(how.clickable ? names : [])}>${how.clickable ? "All" : "None"}</button>
      </legend>
      ${shown.map((each) => tick(titleOf(each), chosen.includes(each.name), () => choose(toggled(names, chosen, each.name))))}
      ${button}
    </fieldset>`;
}

/** @param {Props} props */
function Start({ how, set }) {
  const frames = replay.value?.run.frames.slice(0, MOST_STEPS) ?? [];
  const choices = [
    { value: "", label: "As it is now" },
    { value: 0, label: "Before the first step" },
    ...frames.map(({ label }, index) => ({ value: index + 1, label: `Step ${index + 1}: ${label}` })),
  ];
  return html`
    <fieldset class="starting">
      <legend>Start</legend>
      ${h(Select, { label: "Starting step", choices, value: how.step ?? "", onChange: (step) => set({ step: step ? Number(step) : null }) })}
      ${tick("Play when the slide appears", how.autoplay, () => set({ autoplay: !how.autoplay }))}
      ${tick("Ask for predictions (not offline)", how.predict, () => set({ predict: !how.predict }))}
      ${tick("A clicker steps through it", how.clicker, () => set({ clicker: !how.clicker }))}
    </fieldset>`;
}
