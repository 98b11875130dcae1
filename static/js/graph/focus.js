/** What the diagrams single out: the message being studied, the selected variable, and whatever is pointed at. */
import { computed } from "ui";
import { cycle, editing } from "#editor/selection";
import { cliques } from "#graph/tree-diagram";
import { arrived, frame, playing } from "#player/clock";
import { own } from "#player/scene";
import { guessing } from "#predict/state";
import { problem, replay } from "#state/answer";
import { messageAt, messages } from "#state/messages";
import { draft, inHand } from "#state/tools";
import { hovered, parse, pinned, stepOf, variableOf } from "#state/view";
import { nameOf } from "#state/work";
import { working } from "#state/working";

export const selected = computed(() => (inHand.value === "edit" ? editing.value : variableOf(pinned.value)));
export const activeMessage = computed(() =>
  selected.value && !playing.value && arrived.value
    ? null
    : messageAt(stepOf(pinned.value) ?? frame.value?.step ?? null),
);
export const litVariable = computed(() => variableOf(hovered.value));

/** The messages behind the term under the pointer: itself, or those that make up a variable's π or λ. */
export const litMessages = computed(() => {
  const { topic, which } = parse(hovered.value);
  const message = messageAt(stepOf(hovered.value));
  if (message) return [message];
  return (hovered.value && messages.value.filter(({ kind, to }) => kind === topic && to === which)) || [];
});

const pointedInput = computed(() => working.value?.inputs.find(({ subject }) => subject === hovered.value));

/** The link of a region graph that a term or a step of its construction is about. */
export const litLink = computed(
  () => pointedInput.value?.link ?? (hovered.value || pinned.value ? null : (frame.value?.show?.link ?? null)),
);

/** @param {string | null} id */
const cliqueCalled = (id) => cliques.value.find((clique) => clique.id === id);

/** @param {string | null} subject */
const cliqueOf = (subject) => (variableOf(subject) ? undefined : cliqueCalled(parse(subject).which.split(":")[0]));

/** The clique that is pointed at, inspected or being built. */
export const litClique = computed(
  () =>
    (cliqueOf(hovered.value) ?? cliqueOf(pinned.value))?.id ??
    (pinned.value ? null : (frame.value?.show?.node ?? null)),
);

/** The variables that belong together just now: a clique's, a step's of its construction, or a clique message's. */
export const group = computed(() => {
  if (inHand.value === "cluster" && !hovered.value) return { kind: "finding", names: draft.value };
  if (pointedInput.value?.variables.length) return { kind: "finding", names: pointedInput.value.variables };
  const clique = cliqueOf(hovered.value) ?? cliqueOf(pinned.value);
  if (clique) return { kind: "finding", names: clique.scope };
  const message = cliques.value.length ? activeMessage.value : null;
  if (message) return { kind: message.kind, names: message.scope };
  return { kind: "finding", names: (!pinned.value && frame.value?.show?.variables) || [] };
});

/** The uncut loop that stands in the algorithm's way or, while editing, the cycle that an arc would close. */
export const loop = computed(() =>
  inHand.value === "edit"
    ? cycle.value
    : problem.value?.code === "uncut_loop"
      ? problem.value.variables
      : (replay.value?.loop ?? null),
);

/** What stands beside a variable's approximate belief. @param {string} name */
export const exactBelief = (name) => (guessing.value ? null : own(replay.value?.exact ?? null, name));

/** What people call whatever sends or receives a message. @param {string} id */
export const nodeName = (id) => replay.value?.nodes.find((node) => node.label && node.id === id)?.label ?? nameOf(id);
