/**
 * What is on screen at one moment of a script: a pure function of the trace and how many frames have begun and ended.
 * @param {Replay} replay @param {Script} script @param {number} begun @param {number} ended
 */
export function sceneAt(replay, script, begun, ended) {
  const earlier = script === replay.change ? replay.before : null;
  const { act, from, to } = actAt(script.frames, begun);
  const [past, ahead] = [script.frames.slice(from, ended), script.frames.slice(ended, to)];
  const waiting = new Set(ahead.flatMap((frame) => frame.settles ?? []));
  const unsent = new Map(ahead.map((frame) => [frame.step, frame.was ?? null]));
  const inActs = act || script.frames.some((frame) => frame.act);
  return {
    act,
    waiting,
    /** The messages that have a place on the arcs. */
    messages: inActs
      ? (act ? script.frames.slice(from, to) : []).flatMap(({ step }) => (step ? replay.messages[step - 1] : []))
      : replay.messages,
    /** While a join tree is being built, the frames so far. */
    construction: begun <= buildingFrames(script) && begun > 0 ? script.frames.slice(0, begun) : null,
    /** A variable's bars, or null before it has any. @param {string} name */
    belief: (name) => own(waiting.has(name) ? earlier : (act?.beliefs ?? replay.beliefs), name),
    /** Where its bars stood before the click. @param {string} name */
    earlier: (name) => own(earlier, name),
    /** What stands on an arc, or null before anything was sent. @param {Message} message @returns {Figures | null} */
    figures: (message) => (unsent.has(message.id) ? (unsent.get(message.id) ?? null) : message),
    /** The frames so far at which a wave stopped. */
    stops: past.filter((frame) => frame.note),
  };
}

const BUILDING = ["marry", "undirect", "fill", "clique", "order", "assign", "potential"];

/** How many frames at the start of a script build a join tree. @param {Script} script */
export const buildingFrames = ({ frames }) => frames.findLastIndex(({ kind }) => BUILDING.includes(kind)) + 1;

/** The act in progress, and its range of frames. @param {Frame[]} frames @param {number} begun */
function actAt(frames, begun) {
  const from = frames.findLastIndex((frame, index) => frame.act && index < begun);
  if (from < 0) return { act: null, from: 0, to: frames.length };
  const next = frames.findIndex((frame, index) => frame.act && index > from);
  return { act: frames[from].act ?? null, from, to: next < 0 ? frames.length : next };
}

/** @param {Record<string, Belief> | null} beliefs @param {string} name */
const own = (beliefs, name) => (beliefs && Object.hasOwn(beliefs, name) ? beliefs[name] : null);
