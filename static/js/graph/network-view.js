/** The network, drawn. */
import { computed, h, html } from "ui";
import { Arcs } from "#graph/arcs";
import { Card } from "#graph/card";
import { Group, Halves } from "#graph/halves";
import { Labels } from "#graph/labels";
import { Links } from "#graph/links";
import { Lanes, Messages } from "#graph/messages";
import { diagram, room, sizesOf } from "#graph/network-diagram";
import { Token } from "#graph/token";
import { Trails } from "#graph/trails";
import { cliques } from "#graph/tree-diagram";
import { Camera, FAR, Viewport } from "#graph/viewport";
import { tool, trail } from "#state/view";
import { cause, network, variables, work } from "#state/work";

export const camera = new Camera(room);
/** The network carries the messages itself unless a join tree does. */
const carrying = computed(() => !cliques.value.length && tool.value !== "independence");
export const labels = new Labels(diagram, camera, (name) => variables.value.get(name)?.states.length ?? 2, carrying);
const far = computed(() => camera.scale.value < FAR);

/** The diagram as it was before any card was dragged in it: the view is fitted to that, so it holds still in a drag. */
let fittedTo = /** @type {Diagram | null} */ (null);
let drawn = fittedTo;

export function NetworkView() {
  const now = diagram.value;
  if (now !== drawn && !["slide", "amend"].includes(cause.peek())) fittedTo = now;
  drawn = now;
  return h(
    Viewport,
    { camera, label: "Network", extent: labels.extent.value, subject: fittedTo, onBlank: () => (trail.value = []) },
    tool.value === "independence" ? h(Structure, null) : h(Beliefs, null),
  );
}

const Beliefs = () => html`
  <${Halves} />
  <${Group} />
  ${carrying.value && h(Lanes, { labels })}
  <${Arcs} />
  <${Cards} />
  ${carrying.value && h(Messages, { labels })}`;

function Structure() {
  const { boxes, links = [] } = diagram.value ?? {};
  const tokens = network.value.variables.map((variable) => {
    const box = boxes?.get(variable.name);
    return box && h(Token, { key: variable.name, variable, box });
  });
  return html`<${Trails} />${h(Links, { links: links.filter(({ to }) => !work.value.do.has(to)), directed: true })}${tokens}`;
}

function Cards() {
  const now = diagram.value;
  if (!now) return null;
  const sizes = sizesOf(now.compact);
  return network.value.variables.map((variable) => {
    const [box, size] = [now.boxes.get(variable.name), sizes.get(variable.name)];
    return box && size && h(Card, { key: variable.name, variable, size, x: box.x, y: box.y, far: far.value, camera });
  });
}
