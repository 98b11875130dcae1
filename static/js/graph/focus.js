/** What the diagrams single out: the message being studied, the selected variable, and whatever is pointed at. */

import { computed } from "ui";
import { arrived, frame, playing } from "#player/playback";
import { messageAt, replay } from "#state/answer";
import { hovered, parse, pinned, stepOf, variableOf } from "#state/view";

export const selected = computed(() => variableOf(pinned.value));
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
  return (hovered.value && replay.value?.messages.filter(({ kind, to }) => kind === topic && to === which)) || [];
});
