/** The page's state, and the answers that follow it. Each is asked for only by the stages that show it. */
import { computed, effect, untracked } from "ui";
import { pairCounts, rowCounts } from "#data/counts";
import { EXAMPLES } from "#data/examples";
import { dataRequest } from "#data/request";
import { previewOf } from "#data/source";
import { explainer } from "#page/explainer";
import { following } from "#page/following";
import { linked } from "#page/linked";
import { linkStep } from "#page/stepping";
import { driver, frame } from "#player/clock";

/** `stage` is data, tree or tables. `arcs` says whose tables: the tree's, the network's, or links for each arc alone. */
export const page = linked(
  {
    network: /** @type {Network | string | null} */ (null),
    data: /** @type {DataSource | null} */ (null),
    stage: "data",
    root: "",
    arcs: "tree",
    pseudo_count: 0,
    step: /** @type {number | null} */ (null),
    inspect: "",
  },
  ["network", "stage", "step", "inspect"],
);
const { state } = page;

export const data = computed(() => state.value.data ?? (state.value.network ? { sample: {} } : EXAMPLES[0].data));
export const request = computed(() => dataRequest(data.value, state.value.network));
export const stage = computed(() =>
  request.value && ["tree", "tables"].includes(state.value.stage) ? state.value.stage : "data",
);
/** The network whose arcs can be given new tables. */
export const structure = computed(() => request.value?.sample?.network ?? state.value.network);
export const arcs = computed(() =>
  state.value.arcs === "links" || (state.value.arcs === "network" && structure.value) ? state.value.arcs : "tree",
);

const rooted = () => request.value && { data: request.value, root: state.value.root || null };
const fitted = () =>
  request.value && {
    ...rooted(),
    structure: stage.value === "tables" && arcs.value === "network" ? structure.value : null,
    pseudo_count: state.value.pseudo_count,
  };
const linking = computed(() => stage.value === "tables" && arcs.value === "links");

export const preview = previewOf(() => (stage.value === "data" ? request.value : null));
/** @type {import("#page/following").Following<DataTree>} */
export const tree = following("learn/tree", () => (stage.value === "tree" ? rooted() : null), { long: true });
/** @type {import("#page/following").Following<DataFit>} */
export const fit = following("learn/tables", () => (stage.value === "data" ? null : fitted()), { long: true });
/** @type {import("#page/following").Following<DataLinks>} */
export const links = following("learn/links", () => (linking.value && request.value ? { data: request.value } : null), {
  long: true,
});

const tables = computed(() => (stage.value === "tables" ? (linking.value ? links : fit).found.value : null));

/** What is worked out beside the board while nothing is clicked. */
function obvious() {
  if (tree.found.value) return (frame.value ?? tree.found.value.script.frames[0]).subject;
  return tables.value && `${tables.value.tables[0]?.subject}:0`;
}

/** @param {string} subject */
function counts(subject) {
  const of = tree.found.value
    ? pairCounts(tree.found.value, subject)
    : tables.value && rowCounts(tables.value, subject);
  return of && { of };
}

const inspected = computed(() => state.value.inspect);
export const working = explainer("learn/working", counts, obvious);
effect(() => {
  const subject = inspected.value;
  untracked(() => working.inspect(subject || null));
});

/** @param {string} subject */
export const inspect = (subject) => page.set({ inspect: subject });

const UNCLICKED = { inspect: "", step: null };

/** A change that what was clicked, and the player's place, do not outlive. @param {Partial<typeof page.defaults>} changes */
export const move = (changes) => page.set({ ...UNCLICKED, ...changes });

/** Undoing it goes back to the stage that it was made in. @param {DataSource} chosen */
export const choose = (chosen, record = page.edit) =>
  record({ ...UNCLICKED, stage: stage.value, data: chosen, root: "", ...(!chosen.sample && { pseudo_count: 0 }) });

driver.value = { script: () => tree.found.value?.script, moved: () => inspected.value && inspect("") };

linkStep(page);
