/** The panel beside the graph. */

import { computed, h, html, useLayoutEffect, useRef } from "ui";
import { titleOf } from "#format";
import { activeMessage, selected } from "#graph/focus";
import { Likelihood } from "#inspector/likelihood";
import { MessageList } from "#inspector/message-list";
import { VariableTable } from "#inspector/table";
import { Welcome } from "#inspector/welcome";
import { WorkingView } from "#inspector/working";
import { retry } from "#state/answer";
import { embedded, inspect, inspecting, tab, trail } from "#state/view";
import { network, variables } from "#state/work";
import { working, workingProblem } from "#state/working";
import { Icon, IconButton, Segmented, Select } from "#widgets/controls";

/** The selected variable, or else the one whose table the current message used. */
const variable = computed(
  () => variables.value.get(selected.value ?? activeMessage.value?.from ?? "") ?? network.value.variables[0],
);

/** @type {Record<string, {label: string, Panel: () => import("preact").ComponentChildren}>} */
const TABS = {
  working: { label: "Working", Panel: WorkingTab },
  table: { label: "Table", Panel: () => aboutVariable("Table of", VariableTable) },
  likelihood: { label: "Likelihood", Panel: () => aboutVariable("Likelihood on", Likelihood) },
  messages: { label: "All messages", Panel: MessageList },
};

/** A button that replaces what the panel shows takes the focus away with it, so the panel catches it.
 * @param {{currentTarget: HTMLElement}} event */
function keepFocus({ currentTarget: inspector }) {
  requestAnimationFrame(() => {
    const panel = /** @type {HTMLElement | null} */ (inspector.querySelector(".panel"));
    if (document.activeElement === document.body) panel?.focus({ preventScroll: true });
  });
}

export function Inspector() {
  if (!inspecting.value) return null;
  const current = Object.hasOwn(TABS, tab.value) ? tab.value : "working";
  const choices = Object.entries(TABS).map(([value, { label }]) => ({ value, label }));
  const close = () => ([inspecting.value, trail.value] = [false, []]);
  return html`
    <section class="inspector" id="inspector" aria-label="Inspector" tabindex="-1" onClick=${keepFocus}>
      <div class="tabs">
        ${h(Segmented, { label: "Inspector view", choices, value: current, onChange: (value) => (tab.value = value) })}
        ${embedded && h(IconButton, { icon: "close", label: "Close the inspector", quiet: true, onClick: close })}
      </div>
      <div class="panel" role="group" aria-label=${TABS[current].label} tabindex="0" key=${current}>${h(TABS[current].Panel, null)}</div>
    </section>`;
}

function WorkingTab() {
  const top = useRef(/** @type {HTMLElement | null} */ (null));
  const hadFocus = top.current?.parentElement?.contains(document.activeElement);
  useLayoutEffect(() => {
    const panel = top.current?.parentElement;
    panel?.scrollTo(0, 0);
    if (hadFocus) panel?.querySelector("h2")?.focus({ preventScroll: true });
  }, [working.value?.subject]);
  return html`
    <div ref=${top}><${Back} /></div>
    ${
      workingProblem.value
        ? html`<p class="meaning" role="alert">${workingProblem.value.message} <button type="button" class="link" onClick=${retry}>Try again</button></p>`
        : working.value
          ? h(WorkingView, { working: working.value })
          : h(Welcome, null)
    }`;
}

function Back() {
  if (trail.value.length < 2) return null;
  const back = () => inspect(trail.value.slice(0, -1));
  return html`<button type="button" class="link back" onClick=${back}>${h(Icon, { name: "back" })}Back</button>`;
}

/** @param {string} heading @param {(props: {variable: Variable}) => import("preact").ComponentChildren} Panel */
function aboutVariable(heading, Panel) {
  if (!variable.value) return null;
  const choices = network.value.variables.map((each) => ({ value: each.name, label: titleOf(each) }));
  return html`
    <div class="about">
      <h2>${heading}</h2>
      ${h(Select, { label: "Variable", choices, value: variable.value.name, onChange: (name) => inspect([`belief:${name}`]) })}
    </div>
    ${h(Panel, { variable: variable.value })}`;
}
