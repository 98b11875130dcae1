/** Buttons and choices that every panel uses. */

import { h, html, useSignal } from "ui";
import { classes } from "#format";

/** Outlines on a 16 by 16 grid. */
export const ICONS = {
  first: "M4 3v10M12 3.5 7 8l5 4.5",
  back: "M10 3.5 5 8l5 4.5",
  forward: "m6 3.5 5 4.5-5 4.5",
  last: "M12 3v10M4 3.5 9 8l-5 4.5",
  play: "M4.5 3v10l8-5z",
  pause: "M4.5 3h1.5v10H4.5zM10 3h1.5v10H10z",
  stop: "M2 8h8M7 5l3 3-3 3M13 3v10",
  up: "m4.5 9.5 3.5-3.5 3.5 3.5",
  download: "M8 2v8M5 7l3 3 3-3M3 13.5h10",
  down: "m4.5 6.5 3.5 3.5 3.5-3.5",
  close: "m4.5 4.5 7 7m0-7-7 7",
  check: "m3.5 8.5 3 3 6-7",
  undo: "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7",
  redo: "m10 3 3 3-3 3M13 6H6.5a3.5 3.5 0 0 0 0 7H9",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  tidy: "M6 2h4v3H6zM2 11h4v3H2zM10 11h4v3h-4zM7 5l-3 6M9 5l3 6",
  sliders: "M2 5h12M2 11h12M10.5 3v4M5.5 9v4",
  theme: "M13.5 9.5A5.7 5.7 0 0 1 6.5 2.5a5.7 5.7 0 1 0 7 7z",
  away: "M7 3H3v10h10V9M9.5 2.5h4v4M13.5 2.5l-6 6",
  panel: "M2 3h12v10H2zM10 3v10",
  share: "M8 10V2M5 5l3-3 3 3M3 9v4.5h10V9",
  screen: "M2 2.5h12v8H2zM8 10.5v3M5 13.5h6",
  folder: "M2 3.5h4l1.5 2H14v7H2z",
};

/** @typedef {keyof typeof ICONS} IconName */
/** @typedef {{value: string | number, label: string, short?: string, disabled?: boolean}} Choice */

/** For a menu or a row of buttons. @param {Record<string, string>} labels */
export const choicesOf = (labels) => Object.entries(labels).map(([value, label]) => ({ value, label }));

/** @param {{name: IconName}} props */
export const Icon = ({ name }) =>
  html`<svg class="icon icon-${name}" viewBox="0 0 16 16" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;

/**
 * A disabled button keeps the focus, so that a keyboard user who steps to the end is not thrown back to the top.
 * @param {{icon: IconName, label: string, onClick: () => void, disabled?: boolean, quiet?: boolean}} props
 */
export const IconButton = ({ icon, label, onClick, disabled = false, quiet = false }) => html`
  <button type="button" class=${classes("button square", quiet && "quiet")} aria-label=${label} title=${label}
    aria-disabled=${disabled} onClick=${() => disabled || onClick()}>${h(Icon, { name: icon })}</button>`;

/** @param {{label: string, choices: Choice[], value: string, onChange: (value: string) => void}} props */
export const Segmented = ({ label, choices, value, onChange }) => html`
  <div class="segmented" role="group" aria-label=${label}>
    ${choices.map(
      (choice) => html`
        <button type="button" aria-pressed=${choice.value === value} disabled=${choice.disabled}
          onClick=${() => onChange(String(choice.value))}>
          <span class=${choice.short && "long"}>${choice.label}</span>
          ${choice.short && html`<span class="short">${choice.short}</span>`}
        </button>`,
    )}
  </div>`;

/** The menu goes back to its value, so it shows a choice only if that is taken up.
 * @param {HTMLSelectElement} menu @param {string | number} value @param {(value: string) => void} onChange */
function chosen(menu, value, onChange) {
  const choice = menu.value;
  menu.value = String(value);
  onChange(choice);
}

/** @param {{label: string, choices: Choice[], value: string | number, onChange: (value: string) => void}} props */
export const Select = ({ label, choices, value, onChange }) => html`
  <span class="select">
    <select class="button" aria-label=${label} title=${label} value=${value}
      onChange=${(/** @type {{currentTarget: HTMLSelectElement}} */ { currentTarget: menu }) => chosen(menu, value, onChange)}>
      ${choices.map((choice) => html`<option value=${choice.value} disabled=${choice.disabled}>${choice.label}</option>`)}
    </select>
    ${h(Icon, { name: "down" })}
  </span>`;

/** Where the clipboard is withheld, as in a slide or over plain HTTP, the text is offered to copy by hand.
 * @param {{text: string, label: string}} props */
export function CopyButton({ text, label }) {
  const outcome = useSignal({ text: "", copied: false });
  const copy = async () => {
    const copied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    outcome.value = { text, copied };
    if (copied) setTimeout(() => (outcome.value = { text: "", copied: false }), 1500);
  };
  const { copied } = outcome.value;
  return html`
    <button type="button" class="button" aria-live="polite" onClick=${copy}>${copied ? "Copied" : label}</button>
    ${outcome.value.text === text && !copied && h(Selectable, { text, label: "Select this and copy it" })}`;
}

/** @param {{text: string, label: string, rows?: number}} props */
export const Selectable = ({ text, label, rows = 3 }) => html`
  <textarea class="selectable" readonly rows=${rows} aria-label=${label} value=${text}
    onFocus=${(/** @type {{currentTarget: HTMLTextAreaElement}} */ event) => event.currentTarget.select()} />`;

/** The first few of many items, and a button for more. @template T @param {T[]} items @param {number} step */
export function useMore(items, step) {
  const count = useSignal(step);
  const hidden = items.length - count.value;
  const more = () => (count.value += Math.max(step, 50));
  return {
    shown: items.slice(0, count.value),
    button: hidden > 0 && html`<button type="button" class="link" onClick=${more}>Show more (${hidden} left)</button>`,
  };
}

/** What makes an SVG group act as a button. @param {() => void} press */
export const pressable = (press) => ({
  role: "button",
  tabindex: 0,
  onClick: press,
  onKeyDown: (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    press();
  },
});
