/** A variable's card: its name, and a bar per state that toggles the state as evidence. */

import { drag, select } from "d3";
import { html, useComputed, useLayoutEffect, useRef } from "ui";
import { connect } from "#editor/edits";
import { linking } from "#editor/selection";
import { classes, percent, titleOf } from "#format";
import { activeMessage, exactBelief, litVariable, loop, selected } from "#graph/focus";
import { grid } from "#graph/grid";
import { moveCard } from "#graph/network-diagram";
import { fitted, widthOf, wrapped } from "#graph/text";
import { cliques } from "#graph/tree-diagram";
import { isClickable } from "#lecture/setup";
import { frame } from "#player/clock";
import { scene } from "#player/playback";
import { problem, replay } from "#state/answer";
import { clickCard, clickState, cutset, inHand, takeTool } from "#state/tools";
import { bringUp, inspect, offline } from "#state/view";
import { evidence, network, work } from "#state/work";
import { ICONS, pressable } from "#widgets/controls";

/** @typedef {import("#graph/card-size").CardSize} CardSize */

/** @type {Record<string, Point>} */
export const NUDGES = {
  ArrowLeft: { x: -20, y: 0 },
  ArrowRight: { x: 20, y: 0 },
  ArrowUp: { x: 0, y: -20 },
  ArrowDown: { x: 0, y: 20 },
};

/** From afar, the cards of a larger network leave their rows out altogether. */
export const MOST_DETAILED = 100;

/** A press that moves no more than this many pixels is a click. */
const SLIP = 7;

/**
 * @param {{variable: Variable, size: CardSize, x: number, y: number, far: boolean,
 *   camera: import("#graph/viewport").Camera}} props
 */
export function Card({ variable, size, x, y, far, camera }) {
  const { name, states } = variable;
  const belief = useComputed(() => scene.value?.belief(name) ?? null).value;
  const earlier = useComputed(() => scene.value?.earlier(name) ?? null).value;
  const finding = useComputed(() => work.value.do.get(name) ?? evidence.value.get(name)).value;
  const tag = useComputed(() => tagOf(name)).value;
  const best = useComputed(() => singledOut(name)).value;
  const exact = useComputed(() => exactBelief(name)).value;
  const marks = useComputed(() => marksOf(name)).value;
  const reveal = () => camera.reveal({ x, y, width: size.width, height: size.height });
  const select = () => (linking.value ? connect(linking.value.from, name) : [clickCard(name), far || bringUp()]);

  /** @param {KeyboardEvent} event */
  const nudge = (event) => {
    if (!event.shiftKey || !(event.key in NUDGES)) return;
    event.preventDefault();
    moveCard(name, NUDGES[event.key], event.repeat);
  };
  const focused = (/** @type {{target: Element}} */ { target }) => target.matches(":focus-visible") && reveal();

  return html`
    <g class=${classes("card", size.compact && "compact", far && "far", marks, typeof finding === "string" && "observed", tag === "cutset" && "held")}
      ref=${useDragging(name, camera)} role="group" aria-label=${titleOf(variable)} onfocusin=${focused} onKeyDown=${nudge}
      transform="translate(${x - size.width / 2} ${y - size.height / 2})">
      <rect class="paper" width=${size.width} height=${size.height} rx=${size.compact ? 8 : 12} onClick=${select} />
      ${
        !(far && network.peek().variables.length > MOST_DETAILED) &&
        html`<g class="near">
        ${heading(variable, size, tag, select)}
        ${states.map((_, index) => row(variable, size, index, { belief, earlier, finding, best, exact }, select))}
      </g>`
      }
      ${far && summary(variable, size, belief, () => [select(), reveal()])}
    </g>`;
}

/** Its state in the sample being drawn, or in the most probable explanation. @param {string} name */
function singledOut(name) {
  const states = frame.value?.show?.sample ?? (scene.value?.waiting.size ? null : replay.value?.assignment);
  return states && Object.hasOwn(states, name) ? states[name] : undefined;
}

/** What has been done to a variable, in a word. @param {string} name */
function tagOf(name) {
  const finding = evidence.value.get(name);
  if (work.value.do.has(name)) return "do";
  if (finding) return typeof finding === "string" ? "observed" : "likelihood";
  return work.value.algorithm === "cutset" && cutset.value.includes(name) ? "cutset" : "";
}

/** @param {string} name */
function marksOf(name) {
  const message = cliques.value.length ? null : activeMessage.value;
  return classes(
    (selected.value === name || frame.value?.show?.focus === name) && "selected",
    litVariable.value === name && "lit",
    (loop.value ?? problem.value?.variables)?.includes(name) && "at-fault",
    !selected.value && message?.to === name && `receiving ${message.kind}`,
  );
}

/** @param {string} name @param {import("#graph/viewport").Camera} camera */
function useDragging(name, camera) {
  const card = useRef(/** @type {SVGGElement | null} */ (null));
  useLayoutEffect(() => {
    let [origin, moved] = [{ x: 0, y: 0 }, false];
    const dragging = /** @type {import("d3-drag").DragBehavior<SVGGElement, unknown, unknown>} */ (drag())
      .clickDistance(SLIP)
      .filter((event) => !event.button && !grid.peek() && !card.current?.classList.contains("far"))
      .on("start", ({ x, y }) => ([origin, moved] = [{ x, y }, false]))
      .on("drag", ({ x, y }) => {
        if (!moved && Math.hypot(x - origin.x, y - origin.y) * camera.scale.peek() <= SLIP) return;
        moveCard(name, { x: x - origin.x, y: y - origin.y }, moved);
        [origin, moved] = [{ x, y }, true];
      });
    if (card.current) select(card.current).call(dragging);
  }, [name]);
  return card;
}

/** @param {Variable} variable @param {CardSize} size @param {string} tag @param {() => void} select */
function heading(variable, size, tag, select) {
  const [title, middle] = [titleOf(variable), size.head / 2 + (size.compact ? 1 : 2)];
  const room = size.width - 2 * size.pad - 20;
  const tagged = tag && fitted(title, room - widthOf(tag, 11.5, 600) - 8, size.title, 650) === title;
  const weigh = () => {
    if (inHand.value === "edit") takeTool("observe");
    inspect([`belief:${variable.name}`], "likelihood");
    bringUp();
  };
  return html`
    <g class="title" aria-label="${title}${tagged ? `, ${tag}` : ""}: show its working" ...${pressable(select)}>
      <rect x="3" y="3" width=${size.width - size.pad - 24} height=${size.head - 5} rx="6" />
      <text x=${size.pad + (size.compact ? 2 : 0)} y=${middle + 5}>${fitted(title, room, size.title, 650)}</text>
      ${tagged && html` <text class="tag" x=${size.width - size.pad - 22} y=${middle + 4}>${tag}</text>`}
      <title>${title}</title>
    </g>
    ${
      isClickable(variable.name) &&
      !offline &&
      html`<g class=${classes("weigh", tag === "likelihood" && "set")} aria-label="Set a likelihood for ${title}"
      transform="translate(${size.width - size.pad - 15} ${middle - 8})" ...${pressable(weigh)}>
      <rect x="-4" y="-3" width="24" height="22" rx="6" /><path d=${ICONS.sliders} /><title>Set a likelihood</title>
    </g>`
    }`;
}

/**
 * @param {Variable} variable @param {CardSize} size @param {number} index
 * @param {{belief: Belief | null, earlier: Belief | null, finding?: Finding, best?: string, exact: Belief | null}} shown @param {() => void} select
 */
function row(variable, size, index, { belief, earlier, finding, best, exact }, select) {
  const state = variable.states[index];
  const [p, was] = [belief?.[state], earlier?.[state]];
  const [inset, left] = size.compact ? [3, size.pad - 1] : [0, size.pad + size.label + 9];
  const length = size.width - size.beside - left - (size.compact ? left : size.pad + size.value);
  const bar = { x: left, y: size.compact ? 1 : 4, height: size.row - (size.compact ? 2 : 8), rx: 3 };
  const baseline = size.row / 2 + 4.6;
  const moved = p !== undefined && was !== undefined && Math.abs(p - was) > 0.004 && typeof finding !== "string";
  const spoken = `${titleOf(variable)} = ${state}, ${p === undefined ? "not known yet" : percent(p)}`;
  const fixed = !isClickable(variable.name);
  const truth = p === undefined || typeof finding === "string" ? undefined : exact?.[state];
  return html`
    <g key=${state} transform="translate(0 ${size.head + index * size.row})">
      <g class=${classes("state", fixed && "fixed")} aria-label=${spoken} aria-pressed=${fixed ? undefined : finding === state} ...${pressable(() => (linking.value ? select() : clickState(variable.name, state)))}>
        <rect class="hit" x="4" width=${size.width - 8} height=${size.row} rx="5" />
        <rect class="track" width=${length} ...${bar} />
        <rect class="bar" width=${p ? Math.max(p * length, 1.5) : 0} style="width:${p ? Math.max(p * length, 1.5) : 0}px" ...${bar} />
        ${moved && tick(size, left + was * length, "tick")}
        ${best === state && html`<rect class="best" x="4" width=${size.width - 8} height=${size.row} rx="5"></rect>`}
        <text class="name" x=${size.pad + inset} y=${baseline}>${fitted(state, size.label, size.text)}</text>${" "}
        <text class="value" x=${size.width - size.beside - size.pad - inset} y=${baseline}>${p === undefined ? "–" : percent(p)}</text>
      </g>
      ${
        truth !== undefined &&
        html`
        ${size.compact ? html`<path class="tick exact" d="M${left} ${size.row - 2.5}h${truth * length}v2H${left}z" />` : tick(size, left + truth * length, "tick exact")}
        <text class="value exact" x=${size.width - size.pad} y=${baseline}><title>The exact value</title>${percent(truth)}</text>`
      }
      ${
        !size.compact &&
        html`<rect class="source" x=${left + length + 4} width=${size.value} height=${size.row} rx="5" aria-hidden="true"
          onClick=${select}><title>Where does this number come from?</title></rect>`
      }
    </g>`;
}

/** A mark on a bar. Where the text lies on the bar it is only a notch. @param {CardSize} size @param {number} x @param {string} look */
const tick = (size, x, look) =>
  html`<path class=${look} d=${size.compact ? `M${x - 3.5} 0h7l-3.5 4.5z` : `M${x - 1} 1h2v${size.row - 2}h-2z`} />`;

/** From far away: the name, large, over one bar shared out among the states.
 * @param {Variable} variable @param {CardSize} size @param {Belief | null} belief @param {() => void} open */
function summary(variable, size, belief, open) {
  const longest = Math.max(
    ...titleOf(variable)
      .split(" ")
      .map((word) => widthOf(word, 21, 600)),
  );
  const type = Math.max(
    14,
    Math.min(
      size.height < 70 && titleOf(variable).length > 10 ? 18 : 21,
      Math.floor((21 * (size.width - 10)) / longest),
    ),
  );
  const lines = wrapped(titleOf(variable), size.width - 8, type, 600);
  const [length, top] = [size.width - 14, size.height - 20];
  const shares = variable.states.map((state) => (belief?.[state] ?? 0) * length);
  return html`
    <g class="summary" style="font-size:${type}px" aria-hidden="true" onClick=${open}>
      <rect class="hit" width=${size.width} height=${size.height} />
      ${lines.map((line, index) => html`<text x=${size.width / 2} y=${top / 2 + 0.38 * type + type * (index - (lines.length - 1) / 2)}>${line}</text>`)}
      ${shares.map((share, index) => {
        const x = 7 + shares.slice(0, index).reduce((sum, each) => sum + each, 0);
        return html`<rect class="share" x=${x} y=${top} width=${share} height="13" opacity=${share === length ? 1 : 1 - (0.8 * index) / (shares.length - 1 || 1)} />`;
      })}
    </g>`;
}
