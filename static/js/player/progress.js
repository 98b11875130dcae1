/** An approximate run's beliefs at the moments that it kept. */

/** @type {WeakMap<Replay, Map<number, Record<string, Belief>>>} */
const made = new WeakMap();

/** Where each variable's first state stands among all beliefs end to end. @param {Network} network */
export function offsetsOf({ variables }) {
  let offset = 0;
  return new Map(
    variables.map(({ name, states }) => {
      offset += states.length;
      return [name, offset - states.length];
    }),
  );
}

/** The same object each time, so that bars which did not move are not redrawn.
 * @param {Replay} replay @param {Network} network @param {number} snapshot */
export function beliefsAt(replay, network, snapshot) {
  const rows = replay.progress?.beliefs ?? [];
  if (snapshot >= rows.length - 1) return replay.beliefs;
  const kept = made.get(replay) ?? new Map();
  made.set(replay, kept);
  if (!kept.has(snapshot)) {
    let at = 0;
    const named = network.variables.map(({ name, states }) => [
      name,
      Object.fromEntries(states.map((state) => [state, rows[snapshot][at++]])),
    ]);
    kept.set(snapshot, Object.fromEntries(named));
  }
  return kept.get(snapshot);
}

/** The largest gap between an approximate belief and the exact one, or null without an exact answer. @param {Replay} replay */
export function largestError({ beliefs, exact }) {
  if (!exact) return null;
  return Object.entries(beliefs).reduce((most, [name, belief]) => Math.max(most, errorIn(belief, exact[name])), 0);
}

/** @param {Belief} belief @param {Belief} exact */
export const errorIn = (belief, exact) =>
  Math.max(...Object.keys(belief).map((state) => Math.abs(belief[state] - exact[state])));
