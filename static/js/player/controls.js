/** The player under the graph. */

import { computed, h, html } from "ui";
import { listing } from "#format";
import { frame } from "#player/clock";
import { chooseScript } from "#player/playback";
import { Transport } from "#player/transport";
import { predictable, predicting, togglePredicting } from "#predict/state";
import { replay } from "#state/answer";
import { messageAt } from "#state/messages";
import { style, whole } from "#state/view";
import { before, entry } from "#state/work";
import { Segmented } from "#widgets/controls";

/** Frames that are not messages have longer captions. */
const wordy = computed(() => replay.value?.run.frames.some(({ step }) => !step) ?? false);

export function Player() {
  const finished = (!before.value && entry.value?.hint) || undefined;
  return h(
    Transport,
    { finished, wordy: wordy.value, figures: h(Figures, null) },
    h(PredictSwitch, null),
    h(ScriptChoice, null),
  );
}

function Figures() {
  const message = messageAt(frame.value?.step ?? null);
  return (
    message?.values &&
    html`${" "}<span class="said ${message.kind} figures">[${listing(message, style.value.figures)}]</span>`
  );
}

const PredictSwitch = () =>
  predictable.value &&
  html`<button type="button" class="button predict" aria-pressed=${predicting.value} title="Answer a question before each step plays" onClick=${togglePredicting}>Predict</button>`;

function ScriptChoice() {
  const clicked = Boolean(replay.value?.change);
  return h(Segmented, {
    label: "What to play",
    value: whole.value || !clicked ? "run" : "change",
    choices: [
      { value: "change", label: "What this click changed", short: "This click", disabled: !clicked },
      { value: "run", label: "Whole run" },
    ],
    onChange: (value) => chooseScript(value === "run"),
  });
}
