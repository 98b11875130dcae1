import { toFragment } from "#state/link";
import { LONGEST } from "#state/packing";
import { FRESH } from "#state/view";

/**
 * The address of Explore showing a network or an example, or null if that is too long for a link.
 * @param {Network | string} network
 * @param {Partial<View> & {evidence?: Record<string, Finding>, algorithm?: string, options?: Record<string, unknown>}} showing
 */
export function exploreLink(network, { evidence = {}, algorithm = "auto", options = {}, ...view } = {}, page = "") {
  const work = {
    example: typeof network === "string" ? network : null,
    network: /** @type {Network} */ (network),
    document: null,
    evidence: new Map(Object.entries(evidence)),
    do: new Map(),
    algorithm,
    options,
    arrangement: null,
  };
  const fragment = toFragment(work, null, { ...FRESH, ...view });
  return fragment.length > LONGEST ? null : new URL(`./${page}${fragment}`, location.href).href;
}
