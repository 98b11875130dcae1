/** Where a clique's message travels on the network itself, while the join tree is not drawn. */
import { bounds } from "#graph/geometry";
import { diagram } from "#graph/network-diagram";
import { cliques } from "#graph/tree-diagram";

/** From what only the sender holds, by the variables that they share, to what only the receiver holds.
 * @param {Message} message @returns {Link | undefined} */
export function acrossNetwork({ from, to, scope }) {
  const beyond = (/** @type {string} */ id) =>
    cliques.value.find((clique) => clique.id === id)?.scope.filter((name) => !scope.includes(name)) ?? [];
  const places = [beyond(from), scope, beyond(to)].map((names) =>
    names.flatMap((name) => diagram.value?.boxes.get(name) ?? []),
  );
  if (places.some((boxes) => !boxes.length)) return undefined;
  const [start, bend, end] = places.map(bounds);
  return { from, to, start, bend, end };
}
