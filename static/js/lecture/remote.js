/** What a host page can set in Explore, and what it is told. */
import { batch } from "ui";
import { arrange, PANELS, query, readSetup, setup } from "#lecture/setup";
import { serveHost } from "#page/host";
import { frames, pause, place, play, playing, rest, seek } from "#player/clock";
import { pending, problem, replay } from "#state/answer";
import { verdict } from "#state/independence";
import { openExample, openFile } from "#state/opening";
import { ALGORITHMS, inHand, takeTool } from "#state/tools";
import { ask, FRESH, inspect, inspecting, notice, pinned, tab, trail, whole } from "#state/view";
import { before, change, work } from "#state/work";

/** @typedef {(value: any) => boolean} Test */
/** @type {Test} */
const isText = (value) => typeof value === "string";
/** @type {Test} */
const isFlag = (value) => typeof value === "boolean";
/** @type {Test} */
const isObject = (value) => value?.constructor === Object;
/** @param {Test} test @returns {Test} */
const listOf = (test) => (value) => Array.isArray(value) && value.every(test);
/** @param {Test} test @returns {Test} */
const mapOf = (test) => (value) => isObject(value) && Object.values(value).every(test);
/** @param {Test} test @returns {Test} */
const orNull = (test) => (value) => value === null || test(value);
/** @param {string[]} names @returns {[Test, string]} */
const oneOf = (names) => [(value) => names.includes(value), `one of ${names.join(", ")}`];
const isEvidence = mapOf((finding) => isText(finding) || listOf(Number.isFinite)(finding));

/** Each setting's test, and what it must be in words. @type {Record<string, [Test, string]>} */
const SETTINGS = {
  example: [isText, "an example's id"],
  network: [isObject, "a network"],
  evidence: [isEvidence, "an object with a state or a list of likelihoods per variable"],
  before: [orNull(isEvidence), "evidence, or null"],
  do: [mapOf(isText), "an object with a state per variable"],
  algorithm: oneOf(Object.keys(ALGORITHMS)),
  options: [isObject, "an object"],
  tool: oneOf(["observe", "intervene", "independence", "cutset", "cluster"]),
  ask: [
    (value) =>
      isObject(value) &&
      listOf(orNull(isText))([value.x ?? null, value.y ?? null]) &&
      listOf(isText)(value.given ?? []),
    "an object with the variables x, y and a list given",
  ],
  whole: [isFlag, "true or false"],
  step: [orNull((value) => Number.isInteger(value) && value >= 0), "a whole number from 0, or null"],
  play: [isFlag, "true or false"],
  inspect: [orNull(isText), "a subject such as belief:Alarm, or null"],
  tab: [isText, "the name of one of the inspector's tabs"],
  panels: [listOf((name) => Object.hasOwn(PANELS, name)), `a list from ${Object.keys(PANELS).join(", ")}`],
  predict: [isFlag, "true or false"],
  clickable: [orNull(listOf(isText)), "a list of variables, or null"],
};

/** @param {Record<string, unknown>} changes */
function check(changes) {
  for (const [name, value] of Object.entries(changes)) {
    if (!Object.hasOwn(SETTINGS, name))
      throw new Error(`There is no setting ${name}. There are ${Object.keys(SETTINGS).join(", ")}.`);
    if (!SETTINGS[name][0](value)) throw new Error(`${name} must be ${SETTINGS[name][1]}.`);
  }
}

/** Wait for the answer to the work on screen. */
export async function answered() {
  let stop = () => {};
  await new Promise((resolve) => (stop = pending.subscribe((waiting) => waiting || resolve(null))));
  stop();
}

/** @param {Record<string, any>} changes */
async function openAfresh({ example, network }) {
  const opened = await (example ? openExample(example) : openFile(new File([JSON.stringify(network)], "Network.json")));
  if (!opened) throw new Error(notice.value?.text);
  whole.value = FRESH.whole;
  setUp(readSetup(query));
}

/** @param {Record<string, any>} changes */
function setUp({ panels = setup.value.panels, clickable = setup.value.clickable, predict = setup.value.predict }) {
  if (panels !== setup.value.panels) inspecting.value = panels.includes("inspector");
  arrange({ panels, clickable, predict });
}

/** @param {Record<string, any>} record */
const asMap = (record) => new Map(Object.entries(record));

/** @param {unknown} value */
const written = (value) => JSON.stringify(value instanceof Map ? [...value].sort() : value);

/** Setting what is already so is no change, and leaves the last click to be played. @param {Record<string, any>} changes */
function changeWork({ evidence, do: forced, algorithm, options }) {
  const now = work.value;
  const wanted = {
    evidence: evidence && asMap(evidence),
    do: forced && asMap(forced),
    algorithm,
    options: options ?? (algorithm && algorithm !== now.algorithm && {}),
  };
  const differing = Object.entries(wanted).filter(
    ([key, value]) => value && written(value) !== written(now[/** @type {keyof Work} */ (key)]),
  );
  if (differing.length) change(Object.fromEntries(differing));
}

/** @param {Record<string, any>} changes */
function movePlayer({ step, play: go, inspect: subject, tab: inTab }) {
  if (step === null) rest(null);
  else if (step !== undefined) seek(step);
  if (go && !playing.value) play();
  if (go === false) pause();
  if (subject) inspect([subject], "working");
  if (subject === null) [trail.value, inspecting.value] = [[], setup.value.panels.includes("inspector")];
  if (inTab) inspect(trail.value, inTab);
}

/** New evidence is played as a click would be, unless a step is named or `play` is false. @param {Record<string, any>} changes */
async function set(changes) {
  check(changes);
  const afresh = changes.example || changes.network;
  if (afresh) await openAfresh(changes);
  batch(() => {
    changeWork(changes);
    if (afresh || "before" in changes) before.value = changes.before ? asMap(changes.before) : null;
    if (changes.tool) takeTool(changes.tool);
    if (changes.ask) ask.value = { ...FRESH.ask, ...changes.ask };
    if ("whole" in changes) whole.value = changes.whole;
    setUp(changes);
  });
  const still = afresh || (pending.value && changes.play === false);
  await answered();
  if (problem.value) throw problem.value;
  batch(() => movePlayer({ ...(still && { step: null }), ...changes }));
}

function state() {
  const { example, evidence, do: forced, algorithm, options } = work.value;
  return {
    example,
    evidence: Object.fromEntries(evidence),
    do: Object.fromEntries(forced),
    algorithm,
    options,
    tool: inHand.value,
    ask: ask.value,
    separated: verdict.value?.found?.separated ?? null,
    whole: whole.value,
    step: place.value,
    steps: frames.value.length,
    playing: playing.value,
    inspect: pinned.value,
    tab: tab.value,
    predict: setup.value.predict,
    pending: pending.value,
    beliefs: (!pending.value && replay.value?.beliefs) || null,
    problem: problem.value?.message ?? null,
  };
}

export const obeyHost = () => serveHost({ set, state });
