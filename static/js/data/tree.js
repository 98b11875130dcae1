/** The spanning tree, as far as the player has built it, beside the heat map. */

import { h, html, signal } from "ui";
import { decimals, HeatMap, pairSubject } from "#data/heat-map";
import { inspect, page, tree, working } from "#data/state";
import { classes } from "#format";
import { Sketch } from "#graph/sketch";
import { frame, frames, place } from "#player/clock";
import { Transport } from "#player/transport";
import { embedded } from "#state/view";
import { Segmented, Select } from "#widgets/controls";
import { counted } from "#widgets/numbers";
import { Status } from "#widgets/status";

/** With more variables than this, a skipped arc is drawn only while it is the player's step. */
const FEW = 3;
/** Up to this many stand in a ring until the arcs are directed, so that their places do not give the tree away. */
const MOST_IN_RING = 10;
/** With more, the tree and the heat map take turns. */
const MOST_SIDE_BY_SIDE = 9;
const VIEWS = ["Tree", "Heat map"].map((label) => ({ value: label, label }));
const view = signal("Tree");

/** Depth first from the root, so that no two of the tree's arcs cross in the ring. @param {string} name @param {DataTree["arcs"]} arcs @returns {string[]} */
const descent = (name, arcs) => [name, ...arcs.flatMap(([from, to]) => (from === name ? descent(to, arcs) : []))];

/** @param {DataTree} found */
function drawing({ names, bits, arcs }) {
  const index = new Map(names.map((name, at) => [name, at]));
  const at = (/** @type {string} */ name) => index.get(name) ?? 0;
  const subjectOf = (/** @type {string} */ a, /** @type {string} */ b) => pairSubject(at(a), at(b));
  const past = frames.value.slice(0, place.value);
  const joined = new Set(past.flatMap(({ kind, subject }) => (kind === "join" && subject ? subject : [])));
  const directed = past.at(-1)?.kind === "direct";
  const shows = (/** @type {Frame | null} */ each) =>
    /** @type {{pair?: string[], path?: string[]}} */ (each?.show ?? {});
  const { pair = [], path = pair } = shows(frame.value);
  /** @param {string[]} ends @param {string | false} look */
  const arc = ([from, to], look, plain = true) => ({
    from,
    to,
    plain,
    look: look || "",
    label: names.length <= MOST_IN_RING || look ? decimals(bits[at(from)][at(to)]) : "",
    name: `${from} and ${to}: ${decimals(bits[at(from)][at(to)])} bits`,
    subject: subjectOf(from, to),
  });
  const skipped = past.filter(
    (each) => each.kind === "skip" && each.show && (names.length <= FEW || each === frame.value),
  );
  const inRing = names.length <= (directed && !embedded ? FEW : MOST_IN_RING);
  return {
    joined,
    by: inRing ? /** @type {const} */ ("ring") : arcs.map(([from, to]) => ({ from, to })),
    nodes: descent(arcs[0]?.[0] ?? names[0], arcs).map((id) => ({
      id,
      look: classes(pair.includes(id) && "heavy pi", directed && id === arcs[0]?.[0] && "heavy finding"),
    })),
    arcs: [
      ...arcs
        .filter(([from, to]) => joined.has(subjectOf(from, to)))
        .map((ends) => arc(ends, ends.every((end) => path.includes(end)) && "heavy pi", !directed)),
      ...skipped.map((each) => arc(shows(each).pair ?? [], classes("dashed wrong", each === frame.value && "heavy"))),
    ],
  };
}

export function TreeStage() {
  const found = tree.found.value;
  if (!found || tree.problem.value) return html`${h(Status, { of: tree })}<div class="board" />`;
  const { names, bits } = found;
  const { joined, nodes, arcs, by } = drawing(found);
  const root = found.arcs[0]?.[0] ?? names[0];
  const setRoot = (/** @type {string} */ name) => page.edit({ root: name });
  const choices = names.map((name) => ({ value: name, label: name }));
  const onArc = (/** @type {object} */ pressed) => inspect(arcs.find((each) => each === pressed)?.subject ?? "");

  const finished = `The tree keeps ${found.arcs.length} of the ${counted((names.length * (names.length - 1)) / 2, "pair")}. Press Play to watch them being chosen.`;
  const both = names.length <= MOST_SIDE_BY_SIDE;
  return html`
    <div class="strip">
      Root ${h(Select, { label: "Root", choices, value: root, onChange: setRoot })}
      ${!both && h(Segmented, { label: "View", choices: VIEWS, value: view.value, onChange: (value) => (view.value = value) })}
    </div>
    ${h(Status, { of: tree })}
    <div class=${classes("board data-tree", tree.stale.value && "stale")} style="--variables:${names.length}">
      ${(both || view.value === "Tree") && h(Sketch, { label: "Spanning tree", nodes, arcs, by, onNode: setRoot, onArc })}
      ${(both ? names.length > 1 : view.value !== "Tree") && h(HeatMap, { names, bits, joined, lit: working.subject.value, onPick: inspect })}
    </div>
    ${h(Transport, { finished })}`;
}
