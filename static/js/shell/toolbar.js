/** The row above the graph: the network, what its numbers are, and the evidence. */

import { h, html, useSignal } from "ui";
import { classes, figure, fromLog } from "#format";
import { present } from "#lecture/presenting";
import { setup } from "#lecture/setup";
import { Gallery } from "#shell/gallery";
import { Method } from "#shell/method";
import { Summary } from "#shell/summary";
import { linkTo } from "#state/address";
import { answer, late, replay } from "#state/answer";
import { asked, revise } from "#state/independence";
import { inHand } from "#state/tools";
import { embedded, inspect, inspecting, offline } from "#state/view";
import { canRedo, canReset, canUndo, network, redo, reset, undo } from "#state/work";
import { Icon, IconButton } from "#widgets/controls";

const inSlide = () => embedded || setup.value.presenter;

export function Toolbar() {
  return html`
    <section class="toolbar" aria-label="Network and evidence">
      <${Title} />
      ${!inSlide() && html`<${Method} />`}
      <${Summary} />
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

function Probability() {
  const log = replay.value?.log_evidence ?? null;
  if (log === null || !answer.value?.question.evidence.size) return null;
  return html`
    <button type="button" class=${classes("link probability", late.value && "stale")} title="Show the working" onClick=${() => inspect(["evidence"], "working")}>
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
