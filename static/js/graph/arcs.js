/** The network's arcs, with whatever is being done to them: cut, married, filled in, or lit as a loop. */
import { computed, h, html } from "ui";
import { classes } from "#format";
import { loop } from "#graph/focus";
import { connect, pathOf } from "#graph/geometry";
import { crossbar, keyOf, Links } from "#graph/links";
import { diagram } from "#graph/network-diagram";
import { frame, scene } from "#player/playback";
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

/** The edges that moralising and triangulating have added so far. */
function Added() {
  const now = diagram.value;
  return scene.value?.construction?.flatMap((each) =>
    (now ? (each.show?.edges ?? []) : []).map(([from, to]) => {
      const link = now && connect(now.boxes, from, to, false);
      return (
        link && html`<path class=${classes("added", each.kind, each === frame.value && "new")} d=${pathOf(link)} />`
      );
    }),
  );
}
