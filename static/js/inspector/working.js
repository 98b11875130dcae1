/** A quantity's working: what it means, the rule, the inputs, the table, and the numbers. */

import { h, html, useComputed, useSignal } from "ui";
import { classes, tone } from "#format";
import { Formula } from "#inspector/formula";
import { NumberTable } from "#inspector/table";
import { scene } from "#player/playback";
import { hovered, inspect, style, trail, variableOf } from "#state/view";
import { page, stale } from "#state/working";
import { CopyButton, Segmented, useMore } from "#widgets/controls";

/** @param {Working} working @param {string} subject */
const followBack = (working, subject) => inspect([...(trail.value.length ? trail.value : [working.subject]), subject]);

/** @param {{working: Working}} props */
export function WorkingView({ working }) {
  /** @param {Event} event */
  const inputAt = ({ target }) => {
    const index = target instanceof Element && target.closest("[data-input]")?.getAttribute("data-input");
    return index ? working.inputs[Number(index)] : undefined;
  };
  const point = (/** @type {Event} */ event) => (hovered.value = inputAt(event)?.subject ?? null);
  const leave = () => (hovered.value = null);
  const follow = (/** @type {Event} */ event) => {
    const input = inputAt(event);
    if (input) followBack(working, input.subject);
  };
  const state = useComputed(() => classes("working", stale.value && "stale"));
  return html`
    <article class=${state} data-subject=${working.subject} onPointerOver=${point} onfocusin=${point}
      onPointerLeave=${leave} onfocusout=${leave} onClick=${follow}>
      <h2 tabindex="-1"><span class=${tone(working.kind) || "plain"}>${working.name}</span>${working.title.slice(working.name.length)}</h2>
      <p class="meaning">${working.meaning}</p>
      ${h(StillToCome, { subject: working.subject })}
      ${h(Rule, { working })}
      ${working.inputs.length > 0 && h(Inputs, { key: working.subject, inputs: working.inputs })}
      ${h(Arithmetic, { key: `${working.subject} ${working.start}`, working })}
      ${working.remarks.map((remark) => html`<p class="aside">${remark}</p>`)}
      ${h(Pages, { working })}
      ${h(Options, { working })}
    </article>`;
}

/** @param {{subject: string}} props */
function StillToCome({ subject }) {
  const waiting = scene.value?.waiting.has(variableOf(subject) ?? "");
  return (
    waiting &&
    html`<p class="aside">These are its figures once its messages have arrived. The player is not there yet.</p>`
  );
}

/** @param {{working: Working}} props */
function Rule({ working }) {
  if (!working.rules.length) return null;
  return html`
    <h3>Rule</h3>
    ${working.rules.map((rule) => html`<div class="rule">${h(Formula, { tex: `\\displaystyle ${rule}` })}</div>`)}
    <p class="symbols">
      ${working.legend.map(({ symbol, name }) => html`<span>${h(Formula, { tex: symbol })} is ${name}</span>`)}
    </p>`;
}

/** @param {{inputs: Input[]}} props */
function Inputs({ inputs }) {
  const { shown, button } = useMore(inputs, 8);
  return html`
    <h3>Inputs <span>(click to follow one back)</span></h3>
    <div class="inputs">
      ${shown.map(
        (input, index) => html`
          <button type="button" class=${classes("input", tone(input.kind), hovered.value === input.subject && "lit")} data-input=${index}>
            ${h(Formula, { tex: input.tex })}<small>${input.source}</small>
          </button>`,
      )}
    </div>
    ${button}`;
}

/** The tables and the equations. Pointing at an equation lights the rows that it reads.
 * @param {{working: Working}} props */
function Arithmetic({ working }) {
  const chosen = useSignal(0);
  const equations = working.blocks.flatMap((block) => block.equations);
  const lit = equations[chosen.value]?.rows ?? [];
  const some = lit.length < (working.tables[0]?.rows.length ?? 0) ? lit : [];
  /** @param {Table} table @param {number[]} lit */
  const shown = ({ subject, ...table }, lit) => html`
    ${h(NumberTable, { table, lit })}
    ${subject && html`<button type="button" class="link entries" onClick=${() => followBack(working, subject)}>Working of each “${table.columns.at(-1)}” entry</button>`}`;
  return html`
    <div class="arithmetic ${tone(working.kind)}">
      ${working.tables.slice(0, 1).map((table) => shown(table, some))}
      ${working.blocks.map(
        (block) => html`
          <h3>${block.title}</h3>
          ${block.equations.map((equation) => {
            const index = equations.indexOf(equation);
            const [left, ...parts] = equation.tex;
            return html`
              <div class=${classes("equation", index === chosen.value && some.length && "used")}
                onPointerEnter=${() => (chosen.value = equation.rows.length ? index : chosen.value)}>
                ${h(Formula, { tex: left })}
                <div>${parts.map((tex) => h(Formula, { tex }))}</div>
              </div>`;
          })}`,
      )}
      ${working.tables.slice(1).map((table) => shown(table, []))}
    </div>`;
}

/** @param {{working: Working}} props */
function Pages({ working: { subject, start, stop, entries } }) {
  if (stop - start === entries) return null;
  const go = (/** @type {number} */ entry) =>
    (page.value = { subject, start: Math.max(0, Math.min(entry, entries - 1)) });
  const typed = (/** @type {{currentTarget: HTMLInputElement}} */ event) =>
    go((Math.trunc(event.currentTarget.valueAsNumber) || 1) - 1);
  return html`
    <p class="pages">
      <label>Entries <input type="number" min="1" max=${entries} value=${start + 1} onChange=${typed} /></label>
      to ${stop} of ${entries.toLocaleString("en")}
      ${stop < entries && html`<button type="button" class="link" onClick=${() => go(stop)}>Next entries</button>`}
    </p>`;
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
    choices: Object.entries(STYLES[option].choices).map(([value, label]) => ({ value, label })),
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
