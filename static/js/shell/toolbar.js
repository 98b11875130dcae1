/** The row above the graph: the network, what its numbers are, and the evidence. */

import { h, html, useLayoutEffect, useRef, useSignal } from "ui";
import { classes, figure, fromLog, listed } from "#format";
import { present } from "#lecture/presenting";
import { isClickable, setup } from "#lecture/setup";
import { Gallery } from "#shell/gallery";
import { Method } from "#shell/method";
import { linkTo } from "#state/address";
import { answer, pending, problem, replay } from "#state/answer";
import { asked, revise } from "#state/independence";
import { inHand } from "#state/tools";
import { embedded, inspect, inspecting, offline } from "#state/view";
import {
  canRedo,
  canReset,
  canUndo,
  evidence,
  nameOf,
  network,
  redo,
  reset,
  setFinding,
  setIntervention,
  undo,
  work,
} from "#state/work";
import { Icon, IconButton } from "#widgets/controls";

const inSlide = () => embedded || setup.value.presenter;

export function Toolbar() {
  return html`
    <section class="toolbar" aria-label="Network and evidence">
      <${Title} />
      ${!inSlide() && html`<${Method} />`}
      <${Badge} />
      <${Chips} />
      <${Probability} />
      ${setup.value.clickable?.length !== 0 && html`<${History} />`}
      ${inSlide() && html`<${SlideButtons} />`}
    </section>`;
}

function Title() {
  const browsing = useSignal(false);
  const name = network.value.name || "Untitled";
  if (inSlide()) return html`<h1>${name}</h1>`;
  return html`
    <h1>
      <button type="button" class="button" aria-haspopup="dialog" title="Choose or start a network" onClick=${() => (browsing.value = true)}>
        <span>${name}</span>${h(Icon, { name: "down" })}
      </button>
    </h1>
    ${browsing.value && h(Gallery, { onClose: () => (browsing.value = false) })}`;
}

/** Where there is no room for the reason. @type {Record<string, string>} */
const BRIEFLY = { pearl: "Pearl", jointree: "join tree", mpe: "max-product", loopy: "approximate", gbp: "approximate" };

function Badge() {
  if (inHand.value === "independence") return null;
  if (!replay.value)
    return problem.value && network.value.variables.length > 0 && html`<span class="badge refused">No answer</span>`;
  const { status, reason } = replay.value;
  const word = status[0].toUpperCase() + status.slice(1);
  return html`<span class=${classes("badge", status, replay.value.warning && "warned", pending.value && "stale")} title="${word}: ${reason}">${status === "exact" && h(Icon, { name: "check" })}<span>${word}<span class="reason">: ${reason}</span><span class="brief">: ${BRIEFLY[replay.value.algorithm] ?? replay.value.algorithm}</span></span></span>`;
}

/** @type {Record<string, string>} */
const PURPOSES = { observe: "to observe it", intervene: "to make it so" };

function prompt() {
  const [purpose, { clickable }] = [PURPOSES[inHand.value], setup.value];
  if (!purpose || clickable?.length === 0) return null;
  const some = clickable && clickable.length < network.value.variables.length;
  return some ? `Click a state of ${listed(clickable.map(nameOf), 3, "or")}.` : `Click a state ${purpose}.`;
}

/** @param {string} name @param {string} text @param {boolean} soft @param {() => void} retract */
const chip = (name, text, soft, retract) => html`
  <li key=${name} class=${classes("chip", soft && "soft", problem.value?.variables.includes(name) && "at-fault")}>
    <span>${text}</span>
    ${isClickable(name) && html`<button type="button" aria-label="Retract ${nameOf(name)}" onClick=${retract}>${h(Icon, { name: "close" })}</button>`}
  </li>`;

function Chips() {
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(
    () => list.current?.scrollTo(list.current.scrollWidth, 0),
    [evidence.value.size, replay.value?.reason],
  );
  return html`
    <ul ref=${list} class="chips" aria-label="Evidence">
      ${[...work.value.do].map(([name, state]) => chip(name, `do(${nameOf(name)} = ${state})`, false, () => setIntervention(name, null)))}
      ${[...evidence.value].map(([name, finding]) => {
        const observed = typeof finding === "string";
        const text = `${nameOf(name)}${observed ? ` = ${finding}` : `: ${finding.map((value) => figure({ value })).join(", ")}`}`;
        return chip(name, text, !observed, () => setFinding(name, null));
      })}
      ${!evidence.value.size && !work.value.do.size && html`<li class="prompt">${prompt()}</li>`}
    </ul>`;
}

function Probability() {
  const log = replay.value?.log_evidence ?? null;
  if (log === null || !answer.value?.question.evidence.size) return null;
  return html`
    <button type="button" class=${classes("link probability", pending.value && "stale")} title="Show the working" onClick=${() => inspect(["evidence"], "working")}>
      ${network.value.factors ? "Z" : html`P(<span class="long">evidence</span><span class="short">e</span>)`} = ${figure(fromLog(log), 3)}
    </button>`;
}

/** It clears the evidence, or the question of independence while that is what is on screen. */
function Reset() {
  const asking = inHand.value === "independence";
  const able = asking ? asked.value.x !== null : canReset.value;
  const clear = () => (asking ? revise({ x: null, y: null, given: [] }) : reset());
  return html`<button type="button" class="button" aria-disabled=${!able} onClick=${() => able && clear()}>Reset</button>`;
}

const History = () => html`
  <div class="buttons history">
    ${h(IconButton, { icon: "undo", label: "Undo", disabled: !canUndo.value, onClick: undo })}
    ${h(IconButton, { icon: "redo", label: "Redo", disabled: !canRedo.value, onClick: redo })}
    <${Reset} />
  </div>`;

const SlideButtons = () => html`
  <div class="buttons">
    ${h(IconButton, { icon: "panel", label: inspecting.value ? "Hide the working" : "Show the working", onClick: () => (inspecting.value = !inspecting.value) })}
    ${!embedded && h(IconButton, { icon: "close", label: "Leave the presenter view", onClick: () => present(false) })}
    ${embedded && !offline && h(IconButton, { icon: "away", label: "Open in Belief Lab", onClick: () => open(linkTo("") ?? "./", "_blank", "noopener") })}
  </div>`;
