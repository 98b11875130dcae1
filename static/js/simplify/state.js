/** The original network and the changes asked for. The server makes them one after another. */
import { computed, effect, signal } from "ui";
import { dataRequest } from "#data/request";
import { titleOf } from "#format";
import { following } from "#page/following";
import { linked } from "#page/linked";
import { example } from "#source/server";
import { inspecting } from "#state/view";

export const page = linked(
  {
    network: /** @type {Network | string | null} */ (null),
    evidence: /** @type {Record<string, Finding>} */ ({}),
    changes: /** @type {SimplifyChange[]} */ ([]),
    data: /** @type {DataSource | null} */ (null),
    panel: "drop",
  },
  ["network", "data", "panel"],
);

export const given = computed(() => page.state.value.network ?? "six-nodes");
export const picked = computed(() => page.state.value.data);
export const data = computed(() => dataRequest(picked.value, given.value));
export const evidence = computed(() => page.state.value.evidence);
const listed = computed(() => page.state.value.changes);
export const changes = computed(() => listed.value.filter(Boolean));

/** Answers so far, each with the change that it answers. They hold only for one network and one set of data. */
const kept = computed(() => ({
  network: given.value,
  data: data.value,
  made: /** @type {Map<string, SimplifyMade>} */ (new Map()),
}));
const arrivals = signal(0);
const keyOf = (/** @type {number} */ count) => JSON.stringify(changes.value.slice(0, count));

/** The results of the changes, as far as they have been made. */
export const made = computed(() => {
  arrivals.value;
  const found = changes.value.map((_, index) => kept.value.made.get(keyOf(index + 1)));
  return /** @type {SimplifyMade[]} */ (found.includes(undefined) ? found.slice(0, found.indexOf(undefined)) : found);
});

/** The start of a request about the network after this many changes. */
export const after = (count = made.value.length) => ({
  network: given.value,
  simplified: made.value[count - 1]?.simplified,
});

const next = computed(() => changes.value[made.value.length]);
/** @type {import("#page/following").Following<SimplifyMade>} */
export const making = following(
  "simplify/change",
  () => (next.value ? { ...after(), data: data.value, change: next.value } : null),
  { long: true },
);
making.found.subscribe((answer) => {
  if (!answer || making.stale.peek()) return;
  kept.peek().made.set(keyOf(made.peek().length + 1), answer);
  arrivals.value = arrivals.peek() + 1;
});

/** @type {import("#page/following").Following<SimplifyLoops>} */
export const loops = following("simplify/loops", () => ({ ...after(), data: data.value }), { long: true });
/** @type {import("#page/following").Following<SimplifyCost>} */
export const cost = following("simplify/cost", () => ({ ...after(), evidence: evidence.value }), { long: true });

/** The network given, from the moment that the server has accepted it. Until then it may be anything. */
const accepted = signal(/** @type {Network | string | null} */ (null));
effect(() => {
  if (!cost.stale.value || !loops.stale.value) accepted.value = given.value;
  else if (accepted.peek() !== given.value) accepted.value = null;
});

export const original = signal(/** @type {Network | null} */ (null));
accepted.subscribe(async (network) => {
  original.value = typeof network === "string" ? null : network;
  const fetched = typeof network === "string" && (await example(network).catch(() => null));
  if (fetched && accepted.peek() === network) original.value = fetched;
});

export const current = computed(() => made.value.at(-1)?.simplified ?? original.value);
const titles = computed(() => new Map(current.value?.variables.map((each) => [each.name, titleOf(each)])));
export const title = (/** @type {string} */ name) => titles.value.get(name) ?? name;

/** A shut inspector stays shut. @param {Partial<typeof page.defaults>} fields */
export const commit = (fields) => page.edit({ ...fields, ...(!inspecting.value && { panel: page.defaults.panel }) });

/** It takes the place of any change that was refused or is still being made. @param {SimplifyChange} change */
export const apply = (change) =>
  commit({ changes: [...changes.value.slice(0, made.value.length), change], panel: "result" });
/** @param {number} index @param {Partial<SimplifyHidden>} options */
export const revise = (index, options) =>
  commit({
    changes: changes.value.with(index, /** @type {SimplifyChange} */ ({ ...changes.value[index], ...options })),
  });
/** Take back this change, and any after it. @param {number} index */
export const takeBack = (index) => commit({ changes: changes.value.slice(0, index), panel: changes.value[index].kind });

/** Observe a state, or take back what is known of the variable. @param {string} name @param {string} [state] */
export function observe(name, state) {
  const others = Object.entries(evidence.value).filter(([each]) => each !== name);
  page.edit({
    evidence: Object.fromEntries(state && evidence.value[name] !== state ? [...others, [name, state]] : others),
  });
}
