/** Every message of the run, in the order computed. */

import { h, html } from "ui";
import { classes, letter, listing } from "#format";
import { activeMessage } from "#graph/focus";
import { StyleChoice } from "#inspector/working";
import { studyMessage } from "#player/playback";
import { replay } from "#state/answer";
import { hovered, style } from "#state/view";
import { nameOf } from "#state/work";
import { useMore } from "#widgets/controls";

export function MessageList() {
  const messages = replay.value?.messages ?? [];
  const changed = new Set(replay.value?.change?.frames.map((frame) => frame.step));
  const { shown, button } = useMore(messages, 100);
  if (!messages.length) return html`<p class="meaning">There are no messages.</p>`;
  return html`
    <h2>All ${messages.length.toLocaleString("en")} messages</h2>
    <div class="options">${h(StyleChoice, { option: "figures" })}</div>
    <div class="message-list" onPointerLeave=${() => (hovered.value = null)}>
      ${shown.map(
        (message, index) => html`
          ${message.round !== shown[index - 1]?.round && html`<h3>Round ${message.round}</h3>`}
          <button type="button" class=${classes(message.kind, message === activeMessage.value && "lit")}
            onClick=${() => studyMessage(message.id)} onPointerEnter=${() => (hovered.value = `step:${message.id}`)}>
            <span>
              <b>${letter(message.kind)}</b> ${nameOf(message.from)} → ${nameOf(message.to)}
              ${changed.has(message.id) && html` <small>changed</small>`}
            </span>
            <span class="numbers">${listing(message, style.value.figures)}</span>
          </button>`,
      )}
    </div>
    ${button}`;
}
