/** The messages on the arcs just now. Those of a long run's later iterations are asked for when they come into view. */
import { computed, signal } from "ui";
import { hurried } from "#player/clock";
import { scene } from "#player/playback";
import * as source from "#source/server";
import { answer, replay } from "#state/answer";
import { asking } from "#state/asking";

/** False while the graph is too far away for any message to be drawn. */
export const inSight = signal(true);

const first = computed(() => scene.value?.steps?.[0] ?? 0);
const count = computed(() => (scene.value?.steps?.[1] ?? 0) - first.value);
const atHand = computed(() => first.value + count.value - 1 <= (replay.value?.messages.length ?? 0));

const fetched = asking((signal) => {
  const question = answer.value?.question;
  const wanted = question && !atHand.value && !hurried.value && inSight.value;
  return wanted ? source.steps(question, { start: first.value, count: count.value }, signal) : null;
});

const ofIteration = computed(() =>
  atHand.value
    ? (replay.value?.messages.slice(first.value - 1, first.value - 1 + count.value) ?? [])
    : (fetched.value?.found ?? []),
);

export const messages = computed(() => (first.value ? ofIteration.value : (scene.value?.messages ?? [])));

/** @param {number | null} step */
export const messageAt = (step) =>
  (step && (replay.value?.messages[step - 1] ?? ofIteration.value[step - first.value])) || null;
