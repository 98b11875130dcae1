/** The join tree or the region graph, drawn beside the network. While it is being built, only what has been found so far shows. */
import { computed, h, html, useComputed } from "ui";
import { classes } from "#format";
import { activeMessage, litClique } from "#graph/focus";
import { Labels } from "#graph/labels";
import { Links } from "#graph/links";
import { Lanes, Messages } from "#graph/messages";
import { CLIQUE, cliqueSizes, cliques, treeDiagram, treeRoom } from "#graph/tree-diagram";
import { Camera, Viewport } from "#graph/viewport";
import { scene } from "#player/playback";
import { hovered, inspect, trail } from "#state/view";
import { pressable } from "#widgets/controls";

export const treeCamera = new Camera(treeRoom);
export const treeLabels = new Labels(treeDiagram, treeCamera, () => 3);

/** The cliques that have had a frame of these kinds, or null once all have. @param {...string} kinds */
const reached = (...kinds) =>
  computed(() => {
    const frames = scene.value?.construction?.filter((frame) => kinds.includes(frame.kind));
    return frames && !frames.some((frame) => frame.show?.all) ? new Set(frames.map((frame) => frame.show?.node)) : null;
  });
const [found, ordered] = [reached("clique", "cluster", "intersection"), reached("order", "count")];
const ofRegions = computed(() => cliques.value[0]?.count !== undefined);

export function TreeView() {
  const extent = treeLabels.extent.value;
  return h(
    Viewport,
    {
      camera: treeCamera,
      label: ofRegions.value ? "Region graph" : "Join tree",
      extent,
      subject: treeDiagram.value,
      onBlank: () => (trail.value = []),
    },
    html`
      ${h(Lanes, { labels: treeLabels })}
      <${Branches} />
      <g>${cliques.value.map((clique) => h(CliqueBox, { key: clique.id, clique }))}</g>
      ${h(Messages, { labels: treeLabels })}`,
  );
}

function Branches() {
  const links = treeDiagram.value?.links ?? [];
  return h(Links, {
    links: ordered.value ? links.filter(({ to }) => ordered.value?.has(to)) : links,
    directed: ofRegions.value,
  });
}

/** What a click on a box shows. @param {boolean} building */
function topicOf(building) {
  if (ofRegions.value) return "equation";
  return building ? "potential" : "clique";
}

/** @param {{clique: Clique}} props */
function CliqueBox({ clique }) {
  const { id } = clique;
  const isFound = useComputed(() => found.value?.has(id) ?? true).value;
  const isOrdered = useComputed(() => ordered.value?.has(id) ?? true).value;
  const marks = useComputed(() =>
    classes(litClique.value === id && "lit", activeMessage.value?.to === id && `receiving ${activeMessage.value.kind}`),
  ).value;
  const [box, size] = [treeDiagram.value?.boxes.get(id), cliqueSizes.value.get(id)];
  if (!box || !size) return null;
  const place = `translate(${box.x - box.width / 2} ${box.y - box.height / 2})`;
  if (!isFound)
    return html`<rect class="unfound" transform=${place} width=${box.width} height=${box.height} rx="14" />`;
  const point = () => (hovered.value = `clique:${id}`);
  const leave = () => (hovered.value = null);
  const open = () => inspect([`${topicOf(found.value !== null)}:${id}`], "working");
  const spoken = [`${ofRegions.value ? "Region" : "Clique"} ${clique.label}`, ...(isOrdered ? size.texts : [])].join(
    ", ",
  );
  return html`
    <g class="clique ${marks}" transform=${place} aria-label=${spoken} ...${pressable(open)} onPointerEnter=${point}
      onPointerLeave=${leave} onfocusin=${point} onfocusout=${leave}>
      <rect class="paper" width=${box.width} height=${box.height} rx="14" />
      <text class="title" x=${CLIQUE.pad} y="22">${size.label}</text>
      ${(isOrdered ? size.ordered : size.found).map(
        (line, index) => html` <text x=${CLIQUE.pad} y=${CLIQUE.head + (index + 0.75) * CLIQUE.line}>${line}</text>`,
      )}
    </g>
    ${isOrdered && clique.parent === null && html`<text class="tag root" transform=${place} x=${box.width - CLIQUE.pad} y="21">root</text>`}`;
}
