/** Every message of the run, in the order computed. */

import { h, html } from "ui";
import { classes, letter, listing } from "#format";
import { activeMessage, nodeName } from "#graph/focus";
import { StyleChoice } from "#inspector/working";
import { studyMessage } from "#player/playback";
import { replay } from "#state/answer";
import { messages as onArcs } from "#state/messages";
import { hovered, style } from "#state/view";
import { useMore } from "#widgets/controls";

export function MessageList() {
  const iterative = Boolean(replay.value?.progress);
  const messages = iterative ? onArcs.value : (replay.value?.messages ?? []);
  const changed = new Set(replay.value?.change?.frames.map((frame) => frame.step));
  const groups = new Map(replay.value?.run.frames.map((frame) => [frame.step ?? 0, frame.group]));
  const { shown, button } = useMore(messages, 100);
  if (!messages.length)
    return html`<p class="meaning">${iterative ? "Pause at an iteration to list its messages. On a grid, zoom in too." : "There are no messages."}</p>`;
  return html`
    <h2>All ${messages.length.toLocaleString("en")} messages${iterative && ` of iteration ${messages[0].round}`}</h2>
    <div class="options">${h(StyleChoice, { option: "figures" })}</div>
    <div class="message-list" onPointerLeave=${() => (hovered.value = null)}>
      ${shown.map(
        (message, index) => html`
          ${groups.get(message.id) !== groups.get(shown[index - 1]?.id) && html`<h3>${groups.get(message.id)}</h3>`}
          <button type="button" class=${classes(message.kind, message === activeMessage.value && "lit")}
            onClick=${() => studyMessage(message.id)} onPointerEnter=${() => (hovered.value = `step:${message.id}`)}>
            <span>
              <b>${letter(message.kind)}</b> ${nodeName(message.from)} → ${nodeName(message.to)}
              ${changed.has(message.id) && html` <small>changed</small>`}
            </span>
            <span class="numbers">${listing(message, style.value.figures)}</span>
          </button>`,
      )}
    </div>
    ${button}`;
}
