/** The join tree, or the region graph, as boxes and links. */
import { computed, signal } from "ui";
import { connectAll } from "#graph/geometry";
import { grid } from "#graph/grid";
import { chooser } from "#graph/layout";
import { fitted, widthOf, wrapped } from "#graph/text";
import { answer } from "#state/answer";
import { nameOf } from "#state/work";

export const CLIQUE = { pad: 11, head: 30, line: 17, foot: 9, text: 12.5, least: 96, most: 190 };

export const treeRoom = signal(/** @type {Size | null} */ (null));

/** @type {{network: Network | null, algorithm?: string, key: string, cliques: Clique[]}} */
let kept = { network: null, key: "", cliques: [] };

/** The same array for as long as the tree is the same, and through a refusal, so that the picture holds still. */
export const cliques = computed(() => {
  const { question, replay } = answer.value ?? {};
  const found = /** @type {Clique[]} */ (replay?.nodes.filter((node) => "s" in node || "count" in node) ?? []);
  const key = JSON.stringify(found);
  const same =
    question?.network === kept.network &&
    (key === kept.key || (!replay && question.algorithm === kept.algorithm && question.algorithm !== "gbp"));
  if (!same) kept = { network: question?.network ?? null, algorithm: question?.algorithm, key, cliques: found };
  return kept.cliques;
});

const MOST_REGIONS = 60;

/** A larger region graph cannot be read, and a grid from afar needs all the room. */
export const drawable = computed(() => {
  const [first] = cliques.value;
  return Boolean(first) && !grid.value && (first.count === undefined || cliques.value.length <= MOST_REGIONS);
});

/** A counting number, with its sign. @param {Clique} region */
const countOf = ({ count = 0 }) => `${count < 0 ? "−" : "+"}${Math.abs(count)}`;

/** A set of variables as the clique's own label would write it. @param {Clique} clique @param {string[]} [names] */
export const setOf = (clique, names = []) => names.map(nameOf).join(clique.label === clique.id ? ", " : "") || "∅";

/** A clique's size, and its lines of text before and after it gets its place in the order. @param {Clique} clique */
function measure(clique) {
  const [isRegion, named] = [
    clique.count !== undefined,
    clique.label === clique.id ? [setOf(clique, clique.scope)] : [],
  ];
  const texts = isRegion
    ? [...named, `c = ${countOf(clique)}`]
    : [`R = ${setOf(clique, clique.r)}`, `S = ${setOf(clique, clique.s)}`];
  const widest = Math.max(widthOf(clique.label, 15, 650), ...texts.map((text) => widthOf(text, CLIQUE.text)));
  const room = Math.max(isRegion ? 0 : CLIQUE.least, Math.min(Math.ceil(widest), CLIQUE.most));
  const ordered = texts.flatMap((text) => wrapped(text, room, CLIQUE.text));
  return {
    label: fitted(clique.label, room, 15, 650),
    texts,
    ordered,
    found: named.flatMap((text) => wrapped(text, room, CLIQUE.text)),
    width: room + 2 * CLIQUE.pad,
    height: CLIQUE.head + ordered.length * CLIQUE.line + CLIQUE.foot,
  };
}

export const cliqueSizes = computed(() => new Map(cliques.value.map((clique) => [clique.id, measure(clique)])));

const arcs = computed(() =>
  cliques.value.flatMap(({ id, parent, parents = parent ? [parent] : [] }) =>
    parents.map((above) => /** @type {[string, string]} */ ([above, id])),
  ),
);
const choose = computed(() => {
  const sizes = cliqueSizes.value;
  return chooser(() => sizes, arcs.value, cliques.value[0]?.count !== undefined);
});

/** @type {import("@preact/signals").ReadonlySignal<Diagram | null>} */
export const treeDiagram = computed(() => {
  if (!treeRoom.value || !drawable.value) return null;
  const { boxes } = choose.value(treeRoom.value);
  return { boxes, compact: true, links: connectAll(boxes, arcs.value) };
});
