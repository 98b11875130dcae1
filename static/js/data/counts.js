/** The counts behind a figure, which are all that its working needs. Null if there is no such figure. */
import { jointStates } from "#format";

/** @param {DataTree} tree @param {string} subject `information:I:J` */
export function pairCounts({ names, states, counts, joint }, subject) {
  if (!Object.hasOwn(counts, subject)) return null;
  const [i, j] = subject.split(":").slice(1).map(Number);
  return { kind: "pair", names: [names[i], names[j]], states: [states[i], states[j]], counts: counts[subject], joint };
}

/** @param {DataLinks & Partial<DataFit>} fit @param {string} subject a table's, and then `:ROW` */
export function rowCounts({ tables, joint, pseudo_count = 0, objective = [] }, subject) {
  const table = tables.find((each) => subject.startsWith(`${each.subject}:`));
  const row = Number(subject.split(":").at(-1));
  if (!table?.counts[row]) return null;
  const { title, states, parents } = table;
  return {
    kind: "row",
    title,
    states,
    given: jointStates(parents, row).map((state, at) => [parents[at].title, state]),
    counts: table.counts[row],
    pseudo_count,
    joint,
    expected: objective.length > 1,
    unseen: table.unseen.includes(row),
  };
}
