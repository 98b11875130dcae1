/** The page's whole state as a URL fragment: `#v=1&s=STATE`, then `&n=NETWORK` unless it is an example. */

import { strFromU8, strToU8, Unzlib, zlibSync } from "deflate";
import { Problem } from "#source/server";
import { FRESH } from "#state/view";

const VERSION = 1;
const MOST_BYTES = 32 * 2 ** 20;
const CHUNK = 1024;

/** @typedef {Omit<Work, "network"> & {networkText: string | null, before: Evidence | null, view: View}} Linked */

/** @param {unknown} data */
const pack = (data) =>
  btoa(strFromU8(zlibSync(strToU8(JSON.stringify(data))), true))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

/** Inflated a little at a time, so that a small link cannot ask for much memory. @param {string} text */
function unpack(text) {
  const bytes = strToU8(atob(text.replaceAll("-", "+").replaceAll("_", "/")), true);
  const decoder = new TextDecoder();
  let [json, size] = ["", 0];
  const stream = new Unzlib((chunk, final) => {
    size += chunk.length;
    if (size > MOST_BYTES) throw new Problem("This link holds more than the limit of 32 MB.");
    json += decoder.decode(chunk, { stream: !final });
  });
  for (let at = 0; at < bytes.length; at += CHUNK)
    stream.push(bytes.subarray(at, at + CHUNK), at + CHUNK >= bytes.length);
  return json;
}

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
  const fields = new URLSearchParams(fragment.slice(1));
  if (!fields.has("v")) return null;
  if (Number(fields.get("v")) > VERSION) throw new Problem("This link was made by a newer version of Belief Lab.");
  try {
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
  } catch (error) {
    throw error instanceof Problem
      ? error
      : new Problem("This link is damaged. It may have been cut short in copying.");
  }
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
