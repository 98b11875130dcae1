/** The network's arcs, with whatever is being done to them: cut, married, filled in, or lit as a loop. */
import { computed, h, html } from "ui";
import { classes } from "#format";
import { loop } from "#graph/focus";
import { connect, pathOf } from "#graph/geometry";
import { crossbar, keyOf, Links } from "#graph/links";
import { diagram } from "#graph/network-diagram";
import { frame } from "#player/clock";
import { scene } from "#player/playback";
import { work } from "#state/work";

const undirected = computed(
  () =>
    Boolean(work.value.network.factors) ||
    (scene.value?.construction?.some(({ kind }) => kind === "undirect") ?? false),
);
const held = computed(() => scene.value?.act?.given ?? null);
const interventions = computed(() => work.value.do);

/** The links round a closed or open walk. @param {Diagram} diagram @param {string[]} walk */
export function linksAlong({ links }, walk) {
  const steps = new Set(walk.slice(1).flatMap((name, index) => [keyOf(walk[index], name), keyOf(name, walk[index])]));
  return links.filter(({ from, to }) => steps.has(keyOf(from, to)));
}

export function Arcs() {
  const links = diagram.value?.links ?? [];
  const severed = links.filter(({ to }) => interventions.value.has(to));
  const cut = links.filter(({ from }) => held.value && Object.hasOwn(held.value, from));
  const whole = links.filter((link) => !severed.includes(link) && !cut.includes(link));
  return html`
    <${Loop} />
    ${h(Links, { links: whole, directed: !undirected.value })}
    <g class="cut" aria-hidden="true">
      ${h(Links, { links: [...new Set([...severed, ...cut])], directed: !undirected.value })}
      ${severed.map((link) => crossbar(link, 0.5, "snip"))}
      ${cut.map((link) => crossbar(link, 0.2, "snip"))}
    </g>
    <${Added} />`;
}

function Loop() {
  const links = diagram.value && loop.value ? linksAlong(diagram.value, [...loop.value, loop.value[0]]) : [];
  return links.map((link) => html`<path class="glow loop" d=${pathOf(link)} />`);
}

/** Each frame's edges are routed once for a diagram, however often the frames after it are played. */
const edgesOf = computed(() => {
  const [now, routed] = [diagram.value, new WeakMap()];
  return (/** @type {Frame} */ each) => {
    const edges = now && !routed.has(each) && each.show?.edges;
    if (edges)
      routed.set(
        each,
        edges.map(([from, to]) => pathOf(connect(now.boxes, from, to, false))),
      );
    return /** @type {string[]} */ (routed.get(each) ?? []);
  };
});

/** The edges that moralising and triangulating have added so far. */
const Added = () =>
  scene.value?.construction?.flatMap((each) =>
    edgesOf
      .value(each)
      .map((d) => html`<path class=${classes("added", each.kind, each === frame.value && "new")} d=${d} />`),
  );
