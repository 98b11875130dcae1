/** The controls for each form of answer. Every answer is a list of strings. */
import { h, html } from "ui";
import { maths, spoken } from "#practice/givens";
import { Select } from "#widgets/controls";

/** @typedef {{form: PracticeForm, typed: string[], onChange: (typed: string[]) => void}} Props */

/** @param {string[]} typed @param {number} length */
const padded = (typed, length) => Array.from({ length }, (_, index) => typed[index] ?? "");

/** @param {string[]} chosen @param {string} option */
const toggled = (chosen, option) =>
  chosen.includes(option) ? chosen.filter((each) => each !== option) : [...chosen, option];

/** @param {string[]} options @param {string[]} chosen @param {(option: string) => void} press */
const toggles = (options, chosen, press) =>
  options.map(
    (option) =>
      html`<button type="button" class="option" aria-pressed=${chosen.includes(option)} onClick=${() => press(option)}>${maths(option)}</button>`,
  );

/** @param {Props} props */
const Numbers = ({ form: { labels, note }, typed, onChange }) => html`
  <div class="boxes">
    ${labels.map(
      (label, index) => html`
        <label>
          <span>${maths(label)}</span>
          <input type="text" autocomplete="off" autocapitalize="off" spellcheck=${false} maxlength="60" aria-label=${spoken(label)} value=${typed[index] ?? ""}
            onInput=${(/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget }) => onChange(padded(typed, labels.length).with(index, currentTarget.value))} />
        </label>`,
    )}
  </div>
  <p class="aside">${note}</p>`;

/** @param {Props} props */
const Choice = ({ form, typed, onChange }) =>
  html`<div class="choices">${toggles(form.options, typed, (option) => onChange([option]))}</div>`;

/** @param {Props} props */
const Subset = ({ form, typed, onChange }) => html`
  <div class="choices">${toggles(form.options, typed, (option) => onChange(toggled(typed, option)))}</div>
  <p class="aside">Choose any number, or none.${form.type === "edges" && " They are drawn on the network."}</p>`;

/** @param {Props} props */
const Ordering = ({ form, typed, onChange }) => html`
  <div class="choices">${toggles(form.options, typed, (option) => onChange(toggled(typed, option)))}</div>
  <p class="order" aria-live="polite">${typed.length ? `Your order: ${typed.join(", ")}` : "Press them in order. Press one again to take it out."}</p>`;

/** @param {Props} props */
function Gaps({ form: { sentence, gaps }, typed, onChange }) {
  const words = padded(typed, gaps.length);
  /** @param {number} index */
  const gap = (index) =>
    h(Select, {
      label: `Gap ${index + 1}`,
      choices: ["", ...gaps[index]].map((value) => ({ value, label: value || "choose" })),
      value: words[index],
      onChange: (word) => onChange(words.with(index, word)),
    });
  return html`<p class="gaps">${sentence.split("___").map((piece, index) => [maths(piece), index < gaps.length && gap(index)])}</p>`;
}

/** Without labels, there is always a spare row. @param {Props} props */
function Sets({ form: { labels, options }, typed, onChange }) {
  const sets = padded(typed, labels.length || Math.min(typed.findLastIndex(Boolean) + 2, 20));
  return sets.map((set, index) => {
    const label = labels[index] ?? `Set ${index + 1}`;
    const press = (/** @type {string} */ option) =>
      onChange(
        sets.with(
          index,
          toggled([...set], option)
            .sort()
            .join(""),
        ),
      );
    return html`<div class="choices set" role="group" aria-label=${label}><span>${label}</span>${toggles(options, [...set], press)}</div>`;
  });
}

const FIELDS = {
  numbers: Numbers,
  choice: Choice,
  subset: Subset,
  edges: Subset,
  ordering: Ordering,
  gaps: Gaps,
  sets: Sets,
};

/** @param {Props} props */
export const Fields = (props) => h(FIELDS[props.form.type], props);

/** What an untouched part answers, since a labelled set may rightly be empty. @param {PracticeForm} form */
export const untouched = (form) => (form.type === "sets" ? padded([], form.labels.length) : []);
