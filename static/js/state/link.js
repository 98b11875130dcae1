/** The page's whole state as a URL fragment: `#v=1&s=STATE`, then `&n=NETWORK` unless it is an example. */

import { pack, readFragment, unpack } from "#state/packing";
import { FRESH } from "#state/view";

const VERSION = 1;

/** @typedef {Omit<Work, "network"> & {networkText: string | null, before: Evidence | null, view: View}} Linked */

/** As links and My networks hold it. @param {Arrangement | null} arrangement */
export const arrangementData = (arrangement) =>
  arrangement && {
    compact: arrangement.compact,
    positions: [...arrangement.positions].map(([name, { x, y }]) => [name, Math.round(x), Math.round(y)]),
  };

/** @type {WeakMap<Network, string>} */
const packedNetworks = new WeakMap();

/** @param {Work} work @param {Evidence | null} before @param {View} view */
export function toFragment({ example, network, evidence, algorithm, options, arrangement, ...rest }, before, view) {
  const state = {
    example,
    evidence: [...evidence],
    do: [...rest.do],
    before: before && [...before],
    algorithm,
    options,
    arrangement: arrangementData(arrangement),
    document: rest.document,
    ...view,
  };
  if (!example && !packedNetworks.has(network)) packedNetworks.set(network, pack(network));
  return `#v=${VERSION}&s=${pack(state)}${example ? "" : `&n=${packedNetworks.get(network)}`}`;
}

/** The state in a fragment, or null if it holds none. @param {string} fragment @returns {Linked | null} */
export function fromFragment(fragment) {
  return readFragment(fragment, VERSION, (fields) => {
    const state = JSON.parse(unpack(fields.get("s") ?? ""));
    const example = text(state.example);
    return {
      example,
      document: example ? null : text(state.document),
      networkText: example ? null : unpack(fields.get("n") || "-"),
      evidence: readEvidence(state.evidence),
      do: new Map([...readEvidence(state.do ?? [])].map(([name, its]) => [name, String(its)])),
      before: state.before ? readEvidence(state.before) : null,
      algorithm: text(state.algorithm) ?? "auto",
      options: { ...state.options },
      arrangement: state.arrangement ? readArrangement(state.arrangement) : null,
      view: readView(state),
    };
  });
}

/** @param {unknown} value */
const text = (value) => (typeof value === "string" ? value : null);

/** @param {unknown} value */
function finite(value) {
  if (typeof value === "number" && Number.isFinite(value)) return value;
  throw new TypeError("Not a number");
}

/** @param {[unknown, any][]} pairs @returns {Evidence} */
const readEvidence = (pairs) =>
  new Map(pairs.map(([name, finding]) => [String(name), text(finding) ?? finding.map(finite)]));

/** @param {{compact: unknown, positions: [unknown, unknown, unknown][]}} arrangement @returns {Arrangement} */
export const readArrangement = ({ compact, positions }) => ({
  compact: Boolean(compact),
  positions: new Map(positions.map(([name, x, y]) => [String(name), { x: finite(x), y: finite(y) }])),
});

/** @param {any} state @returns {View} */
const readView = ({ whole, step, pinned, tab, style, tool, ask }) => ({
  tool: ["intervene", "independence", "cutset", "cluster", "edit"].includes(tool) ? tool : FRESH.tool,
  ask: { x: text(ask?.x), y: text(ask?.y), given: (ask?.given ?? []).map(String) },
  whole: Boolean(whole),
  step: Number.isInteger(step) ? step : null,
  pinned: text(pinned),
  tab: text(tab) ?? FRESH.tab,
  style: {
    notation: style?.notation === "matrix" ? "matrix" : "sums",
    subscripts: style?.subscripts === "both" ? "both" : "child",
    figures: style?.figures === "normalised" ? "normalised" : "by_hand",
  },
});
