/** The network, drawn. */

import { computed, h, html } from "ui";
import { classes } from "#format";
import { Card } from "#graph/card";
import { Halves, halves } from "#graph/halves";
import { Labels } from "#graph/labels";
import { Links } from "#graph/links";
import { Lanes, Messages } from "#graph/messages";
import { diagram, room, sizesOf } from "#graph/network-diagram";
import { Camera, FAR, Viewport, ZoomButtons } from "#graph/viewport";
import { pending } from "#state/answer";
import { trail } from "#state/view";
import { cause, change, network, variables, work } from "#state/work";
import { IconButton } from "#widgets/controls";

export const camera = new Camera(room);
const labels = new Labels(diagram, camera, (name) => variables.value.get(name)?.states.length ?? 2);
const far = computed(() => camera.scale.value < FAR);
const arranged = computed(() => Boolean(work.value.arrangement));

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
    html`
      <${Halves} />
      ${h(Lanes, { labels })}
      ${h(Links, { links: diagram.value?.links ?? [], directed: true })}
      <${Cards} />
      ${h(Messages, { labels })}`,
  );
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

export function Stage() {
  return html`
    <section class=${classes("stage", pending.value && "waiting")} aria-label="Graph" aria-busy=${pending.value}>
      <div class="views"><${NetworkView} /></div>
      <${Footer} />
    </section>`;
}

function Footer() {
  const tidy = () => change({ arrangement: null });
  return html`
    <div class="footer">
      <${Legend} />
      ${arranged.value && h(IconButton, { icon: "tidy", label: "Lay out automatically", quiet: true, onClick: tidy })}
      ${h(ZoomButtons, { camera, extent: labels.extent.value })}
    </div>`;
}

function Legend() {
  if (halves.value.length) {
    return html`
      <p class="legend">
        <span><b class="pi">E⁺</b> reached through its parents</span>
        <span><b class="lambda">E⁻</b> <span class="wide">reached</span> through its children</span>
      </p>`;
  }
  return html`
    <p class="legend">
      <span><b class="pi">π</b> <span class="wide">causal support,</span> parent to child</span>
      <span><b class="lambda">λ</b> <span class="wide">diagnostic support,</span> child to parent</span>
      <span class="wide"><i class="tick"></i> belief before the click</span>
    </p>`;
}
