/** What a click on a card does, which depends on the tool in hand, and the choice of algorithm. */
import { batch, computed } from "ui";
import { scene } from "#player/playback";
import { replay } from "#state/answer";
import { pick } from "#state/independence";
import { inspect, inspecting, tab, tool, trail } from "#state/view";
import { change, setIntervention, toggle, work } from "#state/work";

/** The cutset that the student picked, or else the one that the engine found. */
export const cutset = computed(() => {
  const own = work.value.options.cutset;
  return Array.isArray(own) ? own.map(String) : (replay.value?.cutset ?? []);
});

/** The tool in hand. Picking a cutset only makes sense under cutset conditioning. */
export const inHand = computed(() =>
  tool.value === "cutset" && work.value.algorithm !== "cutset" ? "observe" : tool.value,
);

/** @param {string} name */
function toggleInCutset(name) {
  const own = work.value.options.cutset ? cutset.value : [];
  change({ options: { cutset: own.includes(name) ? own.filter((each) => each !== name) : [...own, name] } });
}

/** @param {string} name */
export function clickCard(name) {
  if (inHand.value === "independence") pick(name);
  else if (inHand.value === "cutset") toggleInCutset(name);
  else
    inspect(
      [`${scene.value?.act?.prefix ?? ""}belief:${name}`],
      ["table", "likelihood"].includes(tab.value) ? undefined : "working",
    );
}

/** @param {string} name @param {string} state */
export function clickState(name, state) {
  const setAlready = work.value.do.get(name) === state;
  if (inHand.value === "cutset") toggleInCutset(name);
  else if (inHand.value === "observe" && !setAlready) toggle(name, state);
  else {
    setIntervention(name, setAlready ? null : state);
    if (!setAlready) tab.value = "intervention";
  }
}

/** @param {string} next */
export function takeTool(next) {
  batch(() => {
    tool.value = next;
    trail.value = [];
    if (next === "independence") inspecting.value = true;
  });
}

/** @param {string} algorithm */
export function chooseAlgorithm(algorithm) {
  batch(() => {
    change({ algorithm, options: {} });
    if (tool.value !== "intervene") tool.value = "observe";
    tab.value = algorithm === "mpe" ? "explanation" : "working";
  });
}
