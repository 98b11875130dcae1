import { beliefsAt } from "#player/progress";

/**
 * What is on screen at one moment of a script: a pure function of the trace and how many frames have begun and ended.
 * @param {Replay} replay @param {Network} network @param {Script} script @param {number} begun @param {number} ended
 */
export function sceneAt(replay, network, script, begun, ended) {
  const earlier = script === replay.change ? replay.before : null;
  const { act, from, to } = actAt(script.frames, begun);
  const [past, ahead] = [script.frames.slice(from, ended), script.frames.slice(ended, to)];
  const waiting = new Set(ahead.flatMap((frame) => frame.settles ?? []));
  const unsent = new Map(ahead.map((frame) => [frame.step, frame.was ?? null]));
  const inActs = act || script.frames.some((frame) => frame.act);
  const snapshot = snapshotAt(replay, script, ended);
  const beliefs = replay.progress
    ? snapshot === null
      ? null
      : beliefsAt(replay, network, snapshot)
    : (act?.beliefs ?? replay.beliefs);
  return {
    act,
    waiting,
    /** For an approximate run, which of the moments that it kept the bars show. */
    snapshot,
    /** The start and stop of the messages that an iteration sends together. */
    steps: (act && script.frames[from].steps) ?? null,
    /** Otherwise, the messages that have a place on the arcs. */
    messages: inActs
      ? (act ? script.frames.slice(from, to) : []).flatMap(({ step }) => (step ? replay.messages[step - 1] : []))
      : replay.messages,
    /** While a join tree or a region graph is being built, the frames so far. */
    construction: begun > 0 && begun <= leading(script, BUILDING) ? script.frames.slice(0, begun) : null,
    /** A variable's bars, or null before it has any. @param {string} name */
    belief: (name) => own(waiting.has(name) ? earlier : beliefs, name),
    /** Where its bars stood before the click. @param {string} name */
    earlier: (name) => own(earlier, name),
    /** What stands on an arc, or null before anything was sent. @param {Message} message @returns {Figures | null} */
    figures: (message) => (unsent.has(message.id) ? (unsent.get(message.id) ?? null) : message),
    /** The frames so far at which a wave stopped. */
    stops: past.filter((frame) => frame.note),
  };
}

const BUILDING =
  "marry undirect fill clique order assign potential cluster intersection count link equation rule".split(" ");
const DRAWING = ["draw", "accept", "reject", "weigh"];

/** How many frames it takes to get past those of these kinds. @param {Script} script @param {string[]} kinds */
const leading = ({ frames }, kinds) => frames.findLastIndex(({ kind }) => kinds.includes(kind)) + 1;

/** The frames that teach the method, which a click need not sit through again. @param {Script} script */
export const preamble = (script) => leading(script, [...BUILDING, ...DRAWING]);

/** The act in progress, and its range of frames. @param {Frame[]} frames @param {number} begun */
function actAt(frames, begun) {
  const from = frames.findLastIndex((frame, index) => frame.act && index < begun);
  if (from < 0) return { act: null, from: 0, to: frames.length };
  const next = frames.findIndex((frame, index) => frame.act && index > from);
  return { act: frames[from].act ?? null, from, to: next < 0 ? frames.length : next };
}

/** An iterative run has beliefs from the start, and a sampler none until it has counted.
 * @param {Replay} replay @param {Script} script @param {number} ended */
const snapshotAt = ({ progress }, { frames }, ended) =>
  actAt(frames, ended).act?.snapshot ?? (progress?.at[0] === 0 ? 0 : null);

/** @param {Record<string, Belief> | null} beliefs @param {string} name */
export const own = (beliefs, name) => (beliefs && Object.hasOwn(beliefs, name) ? beliefs[name] : null);
