/** Opening an example, a file or a link. If it fails, the work on screen stays. */

import { batch } from "ui";
import { editing } from "#editor/selection";
import { isWellFormed } from "#editor/shape";
import { cellsOf } from "#graph/grid";
import { centredOn } from "#graph/network-diagram";
import { cue } from "#player/playback";
import * as source from "#source/server";
import { isReadable, noteOpened, stored, unsaved } from "#state/documents";
import { readArrangement } from "#state/link";
import { ask, FRESH, inspect, notice, style, tab, tool, trail, whole } from "#state/view";
import { before, change, entry, forgetHistory, NOTHING, work } from "#state/work";
import { complain } from "#widgets/status";

const MOST_VARIABLES = 2000;

/** @type {Partial<Entry>} */
const NO_ENTRY = {};

let openings = 0;

/**
 * Fetch, then apply unless something else has been opened meanwhile.
 * @param {() => Promise<{network: Network, notes?: string[]}>} fetchIt
 * @param {(network: Network) => void} apply
 */
async function open(fetchIt, apply) {
  if (!mayLeave()) return true;
  const opening = ++openings;
  try {
    const { network, notes = [] } = await fetchIt();
    checkSize(network);
    if (opening !== openings) return true;
    batch(() => {
      notice.value = notes.length ? { text: notes.join(" "), bad: false } : null;
      apply(network);
    });
    return true;
  } catch (error) {
    if (opening !== openings) return true;
    if (!(error instanceof source.Problem)) throw error;
    complain(error);
    return false;
  }
}

/** Work that could not be stored is only left if the student says so. */
const mayLeave = () =>
  !unsaved.value.has(work.value.document) ||
  confirm(`${work.value.network.name} is not saved. Open something else all the same?`);

/** @param {Network} network */
function checkSize(network) {
  const { variables } = network;
  if (variables.length <= MOST_VARIABLES || cellsOf(network)) return;
  const [count, most] = [variables.length, MOST_VARIABLES].map((each) => each.toLocaleString("en"));
  throw new source.Problem(
    `This network has ${count} variables, and the page draws up to ${most}, or a grid of 50×50. Python, REST and the command line take it.`,
  );
}

/** Undo goes back from one example to another, but never into or out of a student's own network, which it would rewrite.
 * @param {Work} opened @param {import("#state/work").Cause} why */
function arrive(opened, why) {
  const betweenExamples = work.value.example && opened.example;
  noteOpened(opened);
  change(opened, why);
  if (!betweenExamples) forgetHistory();
}

/** @param {Partial<Work>} fresh @param {import("#state/work").Cause} why */
function start(fresh, why) {
  arrive({ ...NOTHING, ...fresh }, why);
  editing.value = null;
  centredOn.value = null;
  trail.value = [];
  tab.value = FRESH.tab;
  ask.value = entry.value?.ask ?? FRESH.ask;
  tool.value = entry.value?.ask ? "independence" : FRESH.tool;
  cue(null);
}

/** @param {string} id @param {import("#state/work").Cause} why */
export function openExample(id, why = "edit") {
  const { algorithm = "auto", options = {}, ...its } = source.gallery.find((entry) => entry.id === id) ?? NO_ENTRY;
  const [evidence, forced] = [new Map(Object.entries(its.evidence ?? {})), new Map(Object.entries(its.do ?? {}))];
  return open(
    async () => ({ network: await source.example(id) }),
    (network) => start({ example: id, network, evidence, do: forced, algorithm, options }, why),
  );
}

/** Another size or strength of the grid on screen, with the same algorithm, and the same evidence if it still fits.
 * @param {string} id */
export const openGrid = (id) =>
  open(
    async () => ({ network: await source.example(id) }),
    (network) => {
      const resized = network.variables.length !== work.value.network.variables.length;
      const { clusters: _, root: __, ...options } = work.value.options;
      change({ example: id, network, ...(resized && { evidence: new Map(), arrangement: null, options }) });
      if (resized) trail.value = [];
    },
  );

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** An unfinished network that this page saved, which the engine would refuse. @param {File} file */
async function draftIn(file) {
  const { draft, ...network } = (/\.json$/i.test(file.name) && file.size < 2 ** 25 && parsed(await file.text())) || {};
  return draft && isWellFormed(network) ? { network } : null;
}

/** @param {boolean} field whether it is a Markov field */
export const openEmpty = (field) =>
  open(
    async () => ({ network: { format: 1, name: "My network", variables: [], ...(field && { factors: [] }) } }),
    (network) => {
      start({ network }, "edit");
      tool.value = "edit";
    },
  );

/** @param {string} id @param {import("#state/work").Cause} why */
export function openStored(id, why = "edit") {
  const record = stored(id);
  const fetchIt = async () => {
    if (!record) throw new source.Problem("That network is not among My networks in this browser.");
    if (!isReadable(record)) throw new source.Problem("That network was saved by a newer version of Belief Lab.");
    if (!isWellFormed(record.body.network)) throw new source.Problem("That saved network is damaged.");
    return { network: record.body.network };
  };
  const arrangement = /** @type {any} */ (record?.body.arrangement);
  return open(fetchIt, (network) =>
    start({ document: id, network, arrangement: arrangement ? readArrangement(arrangement) : null }, why),
  );
}

/** @param {File} file */
export const openFile = (file) =>
  open(
    async () => (await draftIn(file)) ?? source.read(file, file.name),
    (network) =>
      start(
        {
          network: {
            ...network,
            name: network.name.replace(/^unknown$/i, "") || file.name.replace(/(\.\w+){1,2}$/, ""),
          },
        },
        "edit",
      ),
  );

/** @param {import("#state/link").Linked} linked */
export function openLink({ networkText, view, before: earlier, ...rest }) {
  const now = work.value;
  const same = rest.example ? rest.example === now.example : networkText === JSON.stringify(now.network);
  const fetchIt = async () => {
    if (same) return { network: now.network };
    if (rest.example) return { network: await source.example(rest.example) };
    const network = parsed(networkText ?? "");
    return isWellFormed(network) ? { network } : source.read(new Blob([networkText ?? ""]), "link.json");
  };
  return open(fetchIt, (network) => {
    arrive({ ...rest, network }, "restore");
    before.value = earlier;
    whole.value = view.whole;
    style.value = view.style;
    tab.value = view.tab;
    tool.value = view.tool;
    ask.value = view.ask;
    trail.value = [];
    if (view.pinned) inspect([view.pinned]);
    cue(view.step);
  });
}
