/** What a click on a card does, which depends on the tool in hand, and the choice of algorithm. */
import { batch, computed, signal } from "ui";
import { cycle, editing, linking } from "#editor/selection";
import { isClickable } from "#lecture/setup";
import { scene } from "#player/playback";
import { replay } from "#state/answer";
import { pick } from "#state/independence";
import { embedded, inspect, inspecting, tab, tool, trail } from "#state/view";
import { change, network, setIntervention, toggle, work } from "#state/work";

/** The cutset that the student picked, or else the one that the engine found. */
export const cutset = computed(() => {
  const own = work.value.options.cutset;
  return Array.isArray(own) ? own.map(String) : (replay.value?.cutset ?? []);
});

/** @type {Record<string, string>} */
export const ALGORITHMS = {
  auto: "Automatic",
  pearl: "Pearl's λ/π",
  jointree: "Join tree",
  cutset: "Cutset conditioning",
  mpe: "Most probable explanation",
  loopy: "Loopy BP",
  gbp: "Generalised BP",
  gibbs: "Gibbs sampling",
  rejection: "Rejection sampling",
  likelihood: "Likelihood weighting",
};

/** The tools that make sense for this kind of network and this algorithm. */
export const tools = computed(() => ({
  observe: "Observe",
  ...(!embedded && { edit: "Edit" }),
  ...(!network.value.factors && { intervene: "Intervene", independence: "Independence" }),
  ...(work.value.algorithm === "cutset" && { cutset: "Pick a cutset" }),
  ...(work.value.algorithm === "gbp" && { cluster: "Draw clusters" }),
}));

export const inHand = computed(() => (tool.value in tools.value ? tool.value : "observe"));

/** Editing and questions of independence are about the network, and show no run on it. */
export const showsRun = computed(() => inHand.value !== "edit" && inHand.value !== "independence");

/** Change some of the algorithm's options. Undefined goes back to the default. @param {Record<string, unknown>} changes */
export const setOptions = (changes) =>
  change({
    options: Object.fromEntries(
      Object.entries({ ...work.value.options, ...changes }).filter(([, value]) => value !== undefined),
    ),
  });

/** The clusters that the student has drawn, and the one being drawn. */
export const clusters = computed(() => {
  const own = work.value.options.clusters;
  return Array.isArray(own) ? own.map((cluster) => [cluster].flat().map(String)) : [];
});
export const draft = signal(/** @type {string[]} */ ([]));

export function addCluster() {
  setOptions({ clusters: [...clusters.value, draft.value] });
  draft.value = [];
}

/** @param {string[]} names @param {string} name */
const toggled = (names, name) => (names.includes(name) ? names.filter((each) => each !== name) : [...names, name]);

/** @param {string} name */
function toggleInCutset(name) {
  setOptions({ cutset: toggled(work.value.options.cutset ? cutset.value : [], name) });
}

/** @param {string} name */
export function clickCard(name) {
  if (inHand.value === "edit") editing.value = name;
  else if (inHand.value === "independence") pick(name);
  else if (inHand.value === "cutset") toggleInCutset(name);
  else if (inHand.value === "cluster") draft.value = toggled(draft.value, name);
  else
    inspect(
      [`${scene.value?.act?.prefix ?? ""}belief:${name}`],
      ["table", "likelihood", "plots", "compare"].includes(tab.value) ? undefined : "working",
    );
}

/** @param {string} name @param {string} state */
export function clickState(name, state) {
  const setAlready = work.value.do.get(name) === state;
  if (inHand.value === "cutset" || inHand.value === "cluster" || !isClickable(name)) clickCard(name);
  else if (inHand.value !== "intervene" && !setAlready) toggle(name, state);
  else {
    setIntervention(name, setAlready ? null : state);
    if (!setAlready) tab.value = "intervention";
  }
}

/** @param {string} next */
export function takeTool(next) {
  batch(() => {
    tool.value = next;
    draft.value = [];
    linking.value = null;
    cycle.value = null;
    trail.value = [];
    if (next === "independence" || next === "edit") inspecting.value = true;
  });
}

/** @param {string} algorithm */
export function chooseAlgorithm(algorithm) {
  batch(() => {
    change({ algorithm, options: {} });
    if (tool.value !== "intervene" && tool.value !== "edit") tool.value = "observe";
    tab.value = algorithm === "mpe" ? "explanation" : "working";
  });
}
