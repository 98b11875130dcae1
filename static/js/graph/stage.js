/** The part of the page that holds the diagrams, with their legend and zoom buttons. */

import { computed, h, html, signal } from "ui";
import { classes } from "#format";
import { Finder } from "#graph/finder";
import { cursor, grid, PITCH } from "#graph/grid";
import { readout } from "#graph/grid-view";
import { halves } from "#graph/halves";
import { camera } from "#graph/network-diagram";
import { asPicture, extent, NetworkView } from "#graph/network-view";
import { cliques, drawable } from "#graph/tree-diagram";
import { TreeView, treeCamera, treeLabels } from "#graph/tree-view";
import { FAR } from "#graph/viewport";
import { frame } from "#player/clock";
import { scene } from "#player/playback";
import { guessing } from "#predict/state";
import { late, pending, replay } from "#state/answer";
import { inHand, showsRun } from "#state/tools";
import { embedded } from "#state/view";
import { change, network, work } from "#state/work";
import { IconButton } from "#widgets/controls";

/** @param {number} factor */
export function zoomBy(factor) {
  for (const each of [camera, treeCamera]) each.zoomBy(factor);
}

function fit() {
  if (extent.value) camera.fit(extent.value);
  if (treeLabels.extent.value) treeCamera.fit(treeLabels.extent.value);
}

function closeIn() {
  const { x = 0, y = 0 } = grid.value?.cells.get(cursor.value) ?? {};
  camera.reveal({ x: x * PITCH, y: y * PITCH, width: PITCH, height: PITCH });
}

const hasTree = computed(() => drawable.value && showsRun.value);

/** The most variables beside which a tree can still be read. Past that it waits to be asked for. */
const BESIDE_TREE = { building: 60, usually: !embedded && innerWidth < 640 ? 6 : 16 };
const treeWanted = signal(/** @type {boolean | null} */ (null));
const treeShown = computed(
  () =>
    treeWanted.value ??
    network.value.variables.length <= BESIDE_TREE[scene.value?.construction ? "building" : "usually"],
);

const split = computed(() => hasTree.value && treeShown.value);

function TreeSwitch() {
  const label = `${treeShown.value ? "Hide" : "Show"} the ${cliques.value[0]?.s ? "tree" : "regions"}`;
  return (
    hasTree.value &&
    html`<button type="button" class="link" onClick=${() => (treeWanted.value = !treeShown.value)}>${label}</button>`
  );
}

export function Stage() {
  return html`
    <section class=${classes("stage", late.value && "waiting")} aria-label="Graph" aria-busy=${pending}>
      <div class="views"><div class="panes">${h(NetworkView, { alone: !split.value })}${split.value && html`<${TreeView} />`}</div></div>
      <${Footer} />
    </section>`;
}

const Footer = () => html`
  <div class="footer">
    <p class="legend"><${Legend} /></p>
    ${late.value && html`<b class="busy">Working…</b>`}
    <${TreeSwitch} />
    <${Finder} />
    ${asPicture.value && html`<button type="button" class="link" onClick=${closeIn}>Zoom in to messages</button>`}
    ${work.value.arrangement && h(IconButton, { icon: "tidy", label: "Lay out automatically", quiet: true, onClick: () => change({ arrangement: null }) })}
    ${h(IconButton, { icon: "minus", label: "Zoom out", quiet: true, onClick: () => zoomBy(1 / 1.3) })}
    ${h(IconButton, { icon: "plus", label: "Zoom in", quiet: true, onClick: () => zoomBy(1.3) })}
    ${h(IconButton, { icon: "fit", label: "Fit to window", quiet: true, onClick: fit })}
  </div>`;

/** @param {string} kind @param {string} words */
const stroke = (kind, words) => html`<span><i class="stroke ${kind}"></i> ${words}</span>`;

function Legend() {
  if (inHand.value === "independence") return [stroke("open", "open trail"), stroke("blocked", "blocked trail")];
  if (asPicture.value) {
    const [first, ...others] = network.value.variables[0].states;
    return html`<span>${others.length > 1 ? "other" : others[0]} <i class="ramp"></i> ${first}</span><span>${readout.value}</span>`;
  }
  if (inHand.value === "edit" && !replay.value?.progress)
    return html`<span>Drag a card's dot to another card to join them.</span>`;
  if (replay.value?.progress) {
    return html`
      <span>Bars are approximate.</span>
      ${replay.value.exact && !guessing.value && html`<span><i class="tick exact"></i> <b class="exact">exact value</b></span>`}
      ${frame.value?.show?.sample && stroke("sampled", "state in this sample")}`;
  }
  if (scene.value?.construction) return [stroke("marry", "marries two parents"), stroke("fill", "fill-in edge")];
  if (halves.value.length) {
    return html`
      <span><b class="pi">E⁺</b> reached through its parents</span>
      <span><b class="lambda">E⁻</b> <span class="wide">reached</span> through its children</span>`;
  }
  if (camera.scale.value < FAR && !grid.value) return html`<span>Click a card to zoom in on it.</span>`;
  const tick = html`<span class="wide"><i class="tick"></i> belief before the click</span>`;
  if (cliques.value.length) {
    return html`<span><b class="lambda">λ</b> up to the root</span><span><b class="pi">π</b> down from it</span>${replay.value?.assignment ? stroke("sampled", "best explanation") : tick}`;
  }
  return html`
    <span><b class="pi">π</b> <span class="wide">causal support,</span> parent to child</span>
    <span><b class="lambda">λ</b> <span class="wide">diagnostic support,</span> child to parent</span>
    ${tick}`;
}
