/**
 * What is on screen once some of a script's frames have ended: a pure function of the trace and that count.
 * @param {Replay} replay @param {Script} script @param {number} ended
 */
export function sceneAt(replay, script, ended) {
  const earlier = script === replay.change ? replay.before : null;
  const ahead = script.frames.slice(ended);
  const waiting = new Set(ahead.flatMap((frame) => frame.settles ?? []));
  const unsent = new Map(ahead.map((frame) => [frame.step, frame.was ?? null]));
  return {
    waiting,
    /** A variable's bars, or null before it has any. @param {string} name */
    belief: (name) => (waiting.has(name) ? earlier?.[name] : replay.beliefs[name]) ?? null,
    /** Where its bars stood before the click. @param {string} name */
    earlier: (name) => earlier?.[name] ?? null,
    /** What stands on an arc, or null before anything was sent. @param {Message} message @returns {Figures | null} */
    figures: (message) => (unsent.has(message.id) ? (unsent.get(message.id) ?? null) : message),
    /** The frames so far at which a wave stopped. */
    stops: script.frames.slice(0, ended).filter((frame) => frame.note),
  };
}
