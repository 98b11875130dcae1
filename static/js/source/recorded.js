/** The source in an exported file, where it takes the server's name. engine/replay/recording.py writes what it reads. */
import { listed, titleOf } from "#format";
import { arrange } from "#lecture/setup";
import { Problem } from "#source/http";
import { style } from "#state/view";

export * from "#source/server";

/** @type {LectureRecording} */
const { network, start, choices, cases, shelves, ...rest } = JSON.parse(
  document.getElementById("recording")?.textContent ?? "",
);

const clickable = choices.map(([name]) => name);
const titles = network.variables.filter(({ name }) => clickable.includes(name)).map(titleOf);
const which = titles.length === network.variables.length ? "any variable" : listed(titles, 5, "or");
arrange({ clickable });
style.value = rest.style;

/** @type {Entry[]} */
export const gallery = [
  {
    id: "recorded",
    name: network.name,
    hint: titles.length ? `Click a state of ${which} to observe it.` : "Press Play to watch the run.",
    ...start,
  },
];

/** @returns {never} */
function missing() {
  throw new Problem("This file does not hold that. Export it again from Belief Lab to include it.");
}

/** @param {unknown} a @param {unknown} b */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {Iterable<[string, unknown]>} findings */
const fixedIn = (findings) => [...findings].filter(([name]) => !clickable.includes(name)).sort();

/** The number of the case with this evidence, or NaN if there is none. @param {Evidence} evidence */
function numberOf(evidence) {
  const places = choices.map(([name, findings]) =>
    findings.findIndex((each) => same(each, evidence.get(name) ?? null)),
  );
  if (places.includes(-1) || !same(fixedIn(evidence), fixedIn(Object.entries(start.evidence)))) return Number.NaN;
  return places.reduce((number, place, index) => number * choices[index][1].length + place, 0);
}

/** @param {Question} question */
function caseOf({ evidence, algorithm, options, do: forced }) {
  const asRecorded = same(
    [algorithm, options, [...forced]],
    [start.algorithm, start.options, Object.entries(start.do)],
  );
  const found = (asRecorded && cases[numberOf(evidence)]) || missing();
  if (found.refusal) throw new Problem(found.refusal.detail, found.refusal.code, found.refusal.variables);
  return found;
}

/** @param {string} id */
export const example = async (id) => (id === gallery[0].id ? network : missing());
export const read = async () => missing();

/** @param {Question} question @returns {Promise<Replay>} */
export async function replay(question) {
  const [now, earlier] = [caseOf(question), question.before ? numberOf(question.before) : Number.NaN];
  const change = shelves.change?.[now.changes[earlier]];
  const before = change === undefined ? null : shelves.replay[cases[earlier].replay].beliefs;
  return { ...shelves.replay[now.replay], before, change: change ?? null };
}

/** @param {Question} question @param {{subject: string, start: number}} wanted @returns {Promise<Working>} */
export async function working(question, { subject, start }) {
  const pages = new Map(Object.entries(caseOf(question).workings)).get(subject) ?? [];
  return pages.map((place) => shelves[subject][place]).find(({ stop }) => start < stop) ?? missing();
}
