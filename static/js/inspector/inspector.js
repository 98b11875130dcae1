/** The panel beside the graph. */

import { computed, h, html, useLayoutEffect, useRef } from "ui";
import { classes } from "#format";
import { activeMessage, loop, selected } from "#graph/focus";
import { cliques } from "#graph/tree-diagram";
import { Independence } from "#inspector/independence";
import { Likelihood } from "#inspector/likelihood";
import { WhyPearlStops } from "#inspector/loop";
import { MessageList } from "#inspector/message-list";
import { Cliques, Explanation, Intervention, Runs } from "#inspector/overviews";
import { VariableTable } from "#inspector/table";
import { Welcome } from "#inspector/welcome";
import { WorkingView } from "#inspector/working";
import { frame, frames, hurried, position, study } from "#player/clock";
import { active, guessing, showQuestion } from "#predict/state";
import { replay } from "#state/answer";
import { inHand } from "#state/tools";
import { bringUp, embedded, inspect, inspecting, offline, tab, trail } from "#state/view";
import { network, variableChoices, variables, work } from "#state/work";
import { overdue, withheld, working, workingProblem } from "#state/working";
import { Icon, IconButton, Segmented, Select } from "#widgets/controls";
import { lazy } from "#widgets/lazy";
import { Failure } from "#widgets/status";

const Compare = lazy(async () => (await import("#inspector/compare")).Compare);
const Editor = lazy(async () => (await import("#editor/panel")).Editor);
const Plots = lazy(async () => (await import("#inspector/plots")).Plots);
const Predict = lazy(async () => (await import("#predict/panel")).PredictPanel);

/** The selected variable, or else the one whose table the current message used. */
const variable = computed(
  () => variables.value.get(selected.value ?? activeMessage.value?.from ?? "") ?? network.value.variables[0],
);

/** A `telling` tab shows the finished run, so it waits until predict mode has no questions left.
 * @type {Record<string, {label: string, when?: () => unknown, telling?: boolean, Panel: import("preact").FunctionComponent}>} */
const TABS = {
  predict: { label: "Question", when: () => active.value, Panel: Predict },
  working: { label: "Working", Panel: WorkingTab },
  table: { label: "Table", Panel: () => aboutVariable("Table of", VariableTable) },
  likelihood: { label: "Likelihood", when: () => !offline, Panel: () => aboutVariable("Likelihood on", Likelihood) },
  messages: { label: "Messages", when: () => !replay.value?.progress?.errors, telling: true, Panel: MessageList },
  cliques: { label: "Cliques", when: () => cliques.value[0]?.s && !replay.value?.assignment, Panel: Cliques },
  runs: { label: "Runs", when: () => replay.value?.cutset, telling: true, Panel: Runs },
  explanation: { label: "Best", when: () => replay.value?.assignment, telling: true, Panel: Explanation },
  plots: { label: "Plots", when: () => replay.value?.progress, telling: true, Panel: Plots },
  intervention: { label: "Do or see", when: () => work.value.do.size && !offline, telling: true, Panel: Intervention },
  compare: { label: "Compare", when: () => !offline, telling: true, Panel: Compare },
};

/** The tools that take the whole panel. @type {Record<string, (typeof TABS)[string] | undefined>} */
const TOOL_PANELS = {
  independence: { label: "Independence", Panel: Independence },
  edit: { label: "Editor", Panel: Editor },
};

/** A button that replaces what the panel shows takes the focus away with it, so the panel catches it.
 * @param {{currentTarget: HTMLElement}} event */
function keepFocus({ currentTarget: inspector }) {
  requestAnimationFrame(() => {
    const panel = /** @type {HTMLElement | null} */ (inspector.querySelector(".panel"));
    if (document.activeElement === document.body) panel?.focus({ preventScroll: true });
  });
}

/** @param {string} name */
function openTab(name) {
  tab.value = name;
  bringUp();
}

export function Inspector() {
  if (!inspecting.value) return null;
  const choices = Object.entries(TABS).flatMap(([value, { label, when = () => true, telling }]) =>
    when() && !(telling && guessing.value) ? [{ value, label }] : [],
  );
  const current = choices.some(({ value }) => value === tab.value) ? tab.value : "working";
  const alone = TOOL_PANELS[inHand.value];
  const { label, Panel } = alone ?? TABS[current];
  const close = () => ([inspecting.value, trail.value] = [false, []]);
  return html`
    <section class=${classes("inspector", !overdue.value && "on-time")} id="inspector" aria-label="Inspector" tabindex="-1" onClick=${keepFocus}>
      <div class="tabs">
        ${!alone && h(Segmented, { label: "Inspector view", choices, value: current, onChange: openTab })}
        ${embedded && h(IconButton, { icon: "close", label: "Close the inspector", quiet: true, onClick: close })}
      </div>
      <div class="panel" role="group" aria-label=${label} tabindex="0" key=${label}>${h(Panel, null)}</div>
    </section>`;
}

function WorkingTab() {
  const top = useRef(/** @type {HTMLElement | null} */ (null));
  const hadFocus = top.current?.parentElement?.contains(document.activeElement);
  useLayoutEffect(() => {
    const panel = top.current?.parentElement;
    requestAnimationFrame(() => panel?.scrollTo(0, 0));
    if (hadFocus) panel?.querySelector("h2")?.focus({ preventScroll: true });
  }, [working.value?.subject]);
  return html`
    <div ref=${top}><${Back} /></div>
    <${Subject} />`;
}

function Subject() {
  if (withheld.value) return h(Withheld, null);
  if (workingProblem.value) return h(Failure, { problem: workingProblem.value });
  if (working.value) return h(WorkingView, { working: working.value });
  if (loop.value && work.value.algorithm === "pearl") return h(WhyPearlStops, { loop: loop.value });
  if (replay.value?.progress && (!frame.value || frame.value.act?.snapshot !== undefined))
    return h(guessing.value ? Withheld : Plots, null);
  return h(position.value && !hurried.value && !frame.value?.step ? Happening : Welcome, null);
}

const Withheld = () => html`
  <p class="meaning">That would give an answer away, so it waits until you have made your predictions.</p>
  <button type="button" class="button primary" onClick=${showQuestion}>Back to the question</button>`;

/** A step that has no arithmetic, and where it stands among the stages of the run. */
function Happening() {
  const all = frames.value;
  const firsts = all.flatMap(({ group, step }, index) => (step || group === all[index - 1]?.group ? [] : [index]));
  return html`
    <h2>${frame.value?.group}: ${frame.value?.label}</h2>
    <p class="meaning large">${frame.value?.caption}</p>
    <h3>The stages</h3>
    <ul class="stages">
      ${firsts.map(
        (index) => html`
        <li><button type="button" class="link" aria-current=${all[index].group === frame.value?.group} onClick=${() => study(index + 1)}>${all[index].group}</button></li>`,
      )}
    </ul>`;
}

function Back() {
  if (trail.value.length < 2) return null;
  const back = () => inspect(trail.value.slice(0, -1));
  return html`<button type="button" class="link back" onClick=${back}>${h(Icon, { name: "back" })}Back</button>`;
}

/** @param {string} heading @param {(props: {variable: Variable}) => import("preact").ComponentChildren} Panel */
function aboutVariable(heading, Panel) {
  if (!variable.value) return null;
  return html`
    <div class="about">
      <h2>${heading}</h2>
      ${h(Select, { label: "Variable", choices: variableChoices(), value: variable.value.name, onChange: (name) => inspect([`belief:${name}`]) })}
    </div>
    ${h(Panel, { variable: variable.value })}`;
}
