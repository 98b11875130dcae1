/** The network, drawn. */

import { computed, effect, h, html } from "ui";
import { addVariable } from "#editor/edits";
import { Handles } from "#editor/handles";
import { editing, linking } from "#editor/selection";
import { Arcs } from "#graph/arcs";
import { Card, MOST_DETAILED } from "#graph/card";
import { acrossNetwork } from "#graph/clique-route";
import { grid } from "#graph/grid";
import { GridView } from "#graph/grid-view";
import { Group, Halves } from "#graph/halves";
import { Labels } from "#graph/labels";
import { Links } from "#graph/links";
import { Flight, Lanes, Messages } from "#graph/messages";
import { camera, diagram, isNear, neighbourhood, sizesOf } from "#graph/network-diagram";
import { Token } from "#graph/token";
import { Trails } from "#graph/trails";
import { cliques } from "#graph/tree-diagram";
import { FAR, Viewport } from "#graph/viewport";
import { inSight } from "#state/messages";
import { inHand, showsRun } from "#state/tools";
import { trail } from "#state/view";
import { cause, network, variables, work } from "#state/work";

/** The network carries the messages itself unless a join tree does. */
const carrying = computed(() => !cliques.value.length && showsRun.value);
const forCliques = computed(() => cliques.value.length > 0 && showsRun.value);
const labels = new Labels(diagram, camera, (name) => variables.value.get(name)?.states.length ?? 2, carrying);
const far = computed(() => camera.scale.value < FAR);
export const asPicture = computed(() => Boolean(grid.value) && far.value);
export const extent = computed(() => grid.value?.extent ?? labels.extent.value);

effect(() => {
  inSight.value = !asPicture.value;
});

/** The diagram as it was before any card was dragged in it: the view is fitted to that, so it holds still in a drag. */
let fittedTo = /** @type {Diagram | null} */ (null);
let drawn = fittedTo;
let near = neighbourhood.peek();

/** It is `alone` unless a join tree is drawn beside it. @param {{alone: boolean}} props */
export function NetworkView({ alone }) {
  const now = diagram.value;
  if (now !== drawn && (!["slide", "amend"].includes(cause.peek()) || neighbourhood.value !== near)) fittedTo = now;
  near = neighbourhood.value;
  drawn = now;
  return h(
    Viewport,
    {
      camera,
      label: "Network",
      extent: extent.value,
      subject: grid.value?.extent.width ?? fittedTo,
      onBlank: () => ([trail.value, linking.value, editing.value] = [[], null, null]),
      onDoubleBlank: (at) => inHand.value === "edit" && addVariable(at),
    },
    inHand.value === "independence" ? h(Structure, null) : h(asPicture.value ? GridView : Beliefs, null),
    alone && forCliques.value && h(Flight, { labels, route: acrossNetwork }),
  );
}

/** The cards have a group of their own, since the browser restyles the siblings of every mark that comes or goes. */
const Beliefs = () => html`
  <${Halves} />
  <${Group} />
  ${carrying.value && h(Lanes, { labels })}
  <${Arcs} />
  <${Squares} />
  <g><${Cards} /></g>
  ${inHand.value === "edit" && html`<${Handles} />`}
  ${carrying.value && h(Messages, { labels })}`;

function Structure() {
  const { boxes, links = [] } = diagram.value ?? {};
  const tokens = network.value.variables.map((variable) => {
    const box = boxes?.get(variable.name);
    return box && h(Token, { key: variable.name, variable, box });
  });
  return html`<${Trails} />${h(Links, { links: links.filter(({ to }) => !work.value.do.has(to)), directed: true })}${tokens}`;
}

/** A Markov field's factors on three or more variables. */
const Squares = () =>
  [...(diagram.value?.boxes ?? [])].map(
    ([key, { x, y, width, height }]) =>
      !variables.value.has(key) &&
      html`<rect class="square" x=${x - width / 2} y=${y - height / 2} width=${width} height=${height} rx="3" />`,
  );

function Cards() {
  const now = diagram.value;
  if (!now) return null;
  const sizes = sizesOf(now.compact);
  const wanted = far.value || now.boxes.size <= MOST_DETAILED ? () => true : isNear.value;
  return network.value.variables.map((variable) => {
    const [box, size] = [now.boxes.get(variable.name), sizes.get(variable.name)];
    return (
      box &&
      size &&
      wanted(box) &&
      h(Card, { key: variable.name, variable, size, x: box.x, y: box.y, far: far.value, camera })
    );
  });
}
