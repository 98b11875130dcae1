/** A quantity's working: what it means, the rule, the inputs, the table, and the numbers. */

import { h, html, useComputed, useSignal } from "ui";
import { classes, tone } from "#format";
import { Formula } from "#inspector/formula";
import { hovered } from "#state/view";
import { CopyButton, useMore } from "#widgets/controls";
import { NumberTable } from "#widgets/table";

/**
 * @typedef {{working: Working, onFollow: (subject: string) => void}} Followed
 * @param {Followed & {onPage?: (start: number) => void, stale?: {value: boolean}, caveat?: unknown, options?: unknown}} props
 */
export function WorkingSheet({ working, onFollow, onPage, stale, caveat, options }) {
  /** @param {Event} event */
  const inputAt = ({ target }) => {
    const index = target instanceof Element && target.closest("[data-input]")?.getAttribute("data-input");
    return index ? working.inputs[Number(index)] : undefined;
  };
  const point = (/** @type {Event} */ event) => (hovered.value = inputAt(event)?.subject ?? null);
  const leave = () => (hovered.value = null);
  const follow = (/** @type {Event} */ event) => {
    const input = inputAt(event);
    if (input) onFollow(input.subject);
  };
  const state = useComputed(() => classes("working", stale?.value && "stale"));
  return html`
    <article class=${state} data-subject=${working.subject} onPointerOver=${point} onfocusin=${point}
      onPointerLeave=${leave} onfocusout=${leave} onClick=${follow}>
      <h2 tabindex="-1"><span class=${tone(working.kind) || "plain"}>${working.name}</span>${working.title.slice(working.name.length)}</h2>
      <p class="meaning">${working.meaning}</p>
      ${caveat}
      ${h(Rule, { working })}
      ${working.inputs.length > 0 && h(Inputs, { key: working.subject, inputs: working.inputs })}
      ${h(Arithmetic, { key: `${working.subject} ${working.start}`, working, onFollow })}
      ${working.remarks.map((remark) => html`<p class="aside">${remark}</p>`)}
      ${onPage && h(Pages, { working, onPage })}
      ${options ?? html`<div class="options">${h(CopyButton, { text: working.latex, label: "Copy LaTeX" })}</div>`}
    </article>`;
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
 * @param {Followed} props */
function Arithmetic({ working, onFollow }) {
  const chosen = useSignal(0);
  const equations = working.blocks.flatMap((block) => block.equations);
  const lit = equations[chosen.value]?.rows ?? [];
  const some = lit.length < (working.tables[0]?.rows.length ?? 0) ? lit : [];
  /** @param {Table} table @param {number[]} lit */
  const shown = ({ subject, ...table }, lit) => html`
    ${h(NumberTable, { table, lit })}
    ${subject && html`<button type="button" class="link entries" onClick=${() => onFollow(subject)}>Working of each “${table.columns.at(-1)}” entry</button>`}`;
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

/** @param {{working: Working, onPage: (start: number) => void}} props */
function Pages({ working: { start, stop, entries }, onPage }) {
  if (stop - start === entries) return null;
  const go = (/** @type {number} */ entry) => onPage(Math.max(0, Math.min(entry, entries - 1)));
  const typed = (/** @type {{currentTarget: HTMLInputElement}} */ event) =>
    go((Math.trunc(event.currentTarget.valueAsNumber) || 1) - 1);
  return html`
    <p class="pages">
      <label>Entries <input type="number" min="1" max=${entries} value=${start + 1} onChange=${typed} /></label>
      to ${stop} of ${entries.toLocaleString("en")}
      ${stop < entries && html`<button type="button" class="link" onClick=${() => go(stop)}>Next entries</button>`}
    </p>`;
}
