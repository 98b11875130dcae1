/** The messages on a diagram: their numbers beside the arcs, and the one that is travelling. */

import { h, html, useComputed, useMemo } from "ui";
import { classes, letter } from "#format";
import { activeMessage, litLink, litMessages, nodeName } from "#graph/focus";
import { angleOn, directionOn, lengthOf, pathOf, pointOn } from "#graph/geometry";
import { HEIGHT, pillWidth } from "#graph/labels";
import { crossbar } from "#graph/links";
import { arrived, calm, frame, progress } from "#player/clock";
import { scene, studyMessage } from "#player/playback";
import { messageAt, messages } from "#state/messages";
import { work } from "#state/work";

/** @typedef {import("#graph/labels").Labels} Labels */

/** Under the cards: the arcs that are lit, and a wide target along each for the pointer. @param {{labels: Labels}} props */
export function Lanes({ labels }) {
  const [from, to] = litLink.value ?? ["", ""];
  const lit = [...litMessages.value, { from, to, kind: "finding" }].flatMap((message) => {
    const link = labels.route(message);
    return link ? [html`<path class="glow ${message.kind}" d=${pathOf(link)} />`] : [];
  });
  return html`<g aria-hidden="true">${lit}${h(Targets, { labels })}</g>`;
}

/** @param {{labels: Labels}} props */
function Targets({ labels }) {
  /** @param {Link} link */
  const open = ({ from, to }) => {
    const both = messages.value.filter((each) => [from, to].includes(each.from) && [from, to].includes(each.to));
    const next = both[(both.indexOf(/** @type {Message} */ (activeMessage.value)) + 1) % both.length];
    if (next) studyMessage(next.id);
  };
  return labels.diagram.value?.links.map(
    (link) => html`<path class="target" d=${pathOf(link)} onClick=${() => open(link)}
      onPointerEnter=${() => (labels.pointedAt.value = link)} onPointerLeave=${() => (labels.pointedAt.value = null)} />`,
  );
}

/** @param {{labels: Labels}} props */
export function Messages({ labels }) {
  return html`
    ${h(Stops, { labels })}
    ${h(Flight, { labels })}
    ${h(Volley, { labels })}
    ${h(Pills, { labels })}`;
}

/** @param {{labels: Labels}} props */
function Pills({ labels }) {
  return labels.shown().map(({ key, message, link, text, box, zoom }) => {
    const width = pillWidth(text);
    const spoken = `${letter(message.kind)} ${text}: message from ${nodeName(message.from)} to ${nodeName(message.to)}`;
    const middle = pointOn(link, 0.5);
    const hug =
      Math.abs(middle.x - box.x) > box.width / 4 ? (Math.sign(middle.x - box.x) * (box.width - width * zoom)) / 2 : 0;
    const state = classes(message === activeMessage.value && "active", litMessages.value.includes(message) && "lit");
    return html`
      <g key=${key} class="pill ${message.kind} ${state}" data-kind=${message.kind} role="button" tabindex="-1"
        aria-label=${spoken} onClick=${() => studyMessage(message.id)}
        transform="translate(${box.x + hug} ${box.y}) scale(${zoom}) translate(${-width / 2} 0)">
        <rect y=${-HEIGHT / 2} width=${width} height=${HEIGHT} rx=${HEIGHT / 2} />
        ${text && html`<path d="M-4.5 0H4.5M1-3.5 4.5 0 1 3.5" transform="translate(14 0) rotate(${angleOn(link, 0.5)})" />`}
        <text x=${text ? 28 : width / 2} y="4.5" class="letter">${letter(message.kind)}</text>${" "}
        <text x="37" y="4.5">${text}</text>
      </g>`;
  });
}

/** The message being studied, with its trail. Only this is redrawn between one frame and the next.
 * @param {{labels: Labels, route?: (message: Message) => Link | undefined}} props */
export function Flight({ labels, route = labels.route }) {
  const message = activeMessage.value;
  const link = useMemo(() => message && route(message), [message, labels.diagram.value]);
  if (!message || !link) return null;
  const moving = message.id === frame.value?.step && !arrived.value && !calm.matches;
  const zoom = labels.magnified.value;
  const clear = Math.min((12 * zoom) / lengthOf(link), 0.5);
  const eased = moving ? progress.value * (2 - progress.value) : 1;
  const t = clear + (1 - 2 * clear) * eased;
  return html`
    <g class=${classes("flight", message.kind, moving && "moving")} aria-hidden="true" onClick=${() => studyMessage(message.id)}>
      <path d=${pathOf(link, t)} stroke-width=${4 * zoom} stroke-dasharray="0 ${8 * zoom}" />
      ${token(message, pointOn(link, t), zoom)}
    </g>`;
}

/** @param {Message} message @param {Point} at @param {number} zoom */
const token = ({ kind }, { x, y }, zoom) => html`
  <g data-kind=${kind} transform="translate(${x} ${y}) scale(${zoom})"><circle r="11" /><text y="4.5">${letter(kind)}</text></g>`;

const MOST_IN_FLIGHT = 150;

/** An iteration's messages: all at once, or one after another where each uses the last. @param {{labels: Labels}} props */
function Volley({ labels }) {
  const routed = useComputed(() => (frame.value?.steps ? messages.value.filter(labels.route) : [])).value;
  if (!routed.length || routed.length > MOST_IN_FLIGHT || arrived.value || calm.matches) return null;
  const inTurn = ["sequential", "residual"].includes(String(work.value.options.schedule));
  return routed.map((message, index) => {
    const [link, t] = [
      labels.route(message),
      inTurn ? (progress.value * (routed.length + 1) - index) / 2 : progress.value,
    ];
    if (!link || t <= 0 || t >= 1) return null;
    const [at, along] = [pointOn(link, t), directionOn(link, t)];
    const lane = { x: at.x - 9 * along.y, y: at.y + 9 * along.x };
    return html`<g key=${index} class="flight moving ${message.kind}" aria-hidden="true">${token(message, lane, 0.8)}</g>`;
  });
}

/** A bar across the arc wherever a wave stopped, or in a dense diagram at the latest stop. @param {{labels: Labels}} props */
function Stops({ labels }) {
  return scene.value?.stops.slice(labels.fixed.value ? 0 : -1).map(({ step = null, note }) => {
    const message = messageAt(step);
    const link = message && labels.route(message);
    if (!link) return null;
    const mark = crossbar(link, Math.max(0.5, 1 - 16 / lengthOf(link)), `stop ${message.kind}`);
    return html`<g aria-hidden="true" onClick=${() => studyMessage(message.id)}><title>${note}</title>${mark}</g>`;
  });
}
