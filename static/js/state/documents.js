/**
 * My networks: the student's own, each under a key of its own in this browser's storage.
 * A tab only overwrites what it last saw there. If another tab has been at it, the work goes on in a copy.
 */
import { effect, signal, untracked } from "ui";
import { arrangementData } from "#state/link";
import { inform } from "#state/view";
import { cause, change, work } from "#state/work";

const PREFIX = "belieflab.network.";
const FORMAT = 1;

/** @typedef {{id: string, format: number, saved: number, body: {network: Network, arrangement: unknown}}} Stored */

/** The documents that could not be stored, and exist only in this tab. */
export const unsaved = signal(new Set());

/** What this tab last read or wrote under each id, and where each document went when it was copied. */
const [seen, copies] = [new Map(), new Map()];

export const newDocument = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** The id that a document is now stored under. @param {string} id @returns {string} */
export const storedAs = (id) => (copies.has(id) ? storedAs(copies.get(id)) : id);

/** @param {Work} work */
const bodyOf = ({ network, arrangement }) => JSON.stringify({ network, arrangement: arrangementData(arrangement) });

/** Null if there is none, or it cannot be read. @param {string} id @returns {Stored | null} */
export function stored(id) {
  try {
    const record = JSON.parse(localStorage.getItem(PREFIX + id) ?? "null");
    return record?.body?.network ? { ...record, id } : null;
  } catch {
    return null;
  }
}

/** Newest first. */
export function allStored() {
  try {
    const ids = Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
    return ids.flatMap((id) => stored(id) ?? []).sort((a, b) => b.saved - a.saved);
  } catch {
    return [];
  }
}

/** The network, numbered if one of My networks has its name already. @param {Network} network @returns {Network} */
export function distinct(network) {
  const taken = new Set(allStored().map(({ body }) => body.network.name));
  const stem = network.name.replace(/ \(\d+\)$/, "");
  let name = network.name;
  for (let count = 2; taken.has(name); count++) name = `${stem} (${count})`;
  return { ...network, name };
}

/** @param {string} id */
export const forget = (id) => localStorage.removeItem(PREFIX + id);

/** @param {Stored} record */
export const isReadable = ({ format }) => format <= FORMAT;

/** Opening a document is not a change to it, and saves nothing. @param {Work} opened */
export function noteOpened(opened) {
  if (!opened.document) return;
  copies.delete(opened.document);
  seen.set(opened.document, bodyOf(opened));
}

/** The copy is saved by the change that names it. @param {string} id */
function carryOnInCopy(id) {
  const network = distinct(work.peek().network);
  copies.set(id, newDocument());
  inform(
    `My networks has a later version of this one, from another tab or from before you went back. Yours is saved as a copy, ${network.name}.`,
  );
  change({ network }, "amend");
}

/** @param {string} document @param {string} body */
function save(document, body) {
  const id = storedAs(document);
  if (seen.get(id) === body) return;
  const there = stored(id);
  if (there && JSON.stringify(there.body) !== seen.get(id)) return carryOnInCopy(id);
  const rest = new Set([...unsaved.peek()].filter((each) => each !== document));
  try {
    localStorage.setItem(PREFIX + id, `{"format":${FORMAT},"saved":${Date.now()},"body":${body}}`);
    seen.set(id, body);
    unsaved.value = rest;
  } catch {
    unsaved.value = rest.add(document);
  }
}

export function keepSaving() {
  let last = work.peek();
  effect(() => {
    const now = work.value;
    const { document } = now;
    const changed = now.network !== last.network || now.arrangement !== last.arrangement;
    last = now;
    if (document && changed && cause.peek() !== "restore") untracked(() => save(document, bodyOf(now)));
  });
  addEventListener("beforeunload", (event) => unsaved.value.size > 0 && event.preventDefault());
}
