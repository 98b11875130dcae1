/** The player under the graph. */

import { computed, h, html } from "ui";
import { classes, listing, tone } from "#format";
import * as playback from "#player/playback";
import { Timeline } from "#player/timeline";
import { replay } from "#state/answer";
import { messageAt } from "#state/messages";
import { style, whole } from "#state/view";
import { before, entry } from "#state/work";
import { Icon, IconButton, Segmented, Select } from "#widgets/controls";

const { frame, frames, place, playing, position, script, speed } = playback;
const SPEEDS = [0.25, 0.5, 1, 2, 4].map((value) => ({ value, label: `${value}×` }));

/** Frames that are not messages have longer captions. */
const wordy = computed(() => replay.value?.run.frames.some(({ step }) => !step));

export function Player() {
  return html`
    <section class="player" id="player" aria-label="Player" tabindex="-1">
      <${Caption} />
      <div class="transport">
        <${Buttons} />
        <${Speed} />
        <${Scrubber} />
        <${ScriptChoice} />
      </div>
      <${Timeline} />
    </section>`;
}

/** Also what a screen reader hears at each step, unless the steps are too quick to follow. */
function Caption() {
  const now = frame.value;
  const opening =
    position.value === 0
      ? script.value?.opening
      : (!before.value && entry.value?.hint) || "This is the finished run. Press Play to watch it.";
  const message = messageAt(now?.step ?? null);
  const count = now && `Step ${place.value} of ${frames.value.length}. `;
  return html`
    <p class=${classes("caption", wordy.value && "wordy")} role="status" aria-busy=${playback.hurried.value} tabindex="0">
      <span class="unseen">${count}</span>
      <span class=${classes("said", tone(now?.kind))}>${now?.caption ?? opening}</span>
      ${message?.values && html` <span class="said ${message.kind} figures">[${listing(message, style.value.figures)}]</span>`}
      ${now?.note && html` <span class="why">${now.note}</span>`}
    </p>`;
}

function Buttons() {
  const [atStart, atEnd] = [place.value === 0, place.value === frames.value.length];
  return html`
    <div class="buttons">
      ${h(IconButton, { icon: "first", label: "First step", disabled: atStart, onClick: () => playback.seek(0) })}
      ${h(IconButton, { icon: "back", label: "Previous step", disabled: atStart, onClick: playback.back })}
      <button type="button" class="button primary play" aria-disabled=${!frames.value.length} onClick=${playback.playOrPause}>
        ${h(Icon, { name: playing.value ? "pause" : "play" })}<span>${playing.value ? "Pause" : "Play"}</span>
      </button>
      ${h(IconButton, { icon: "forward", label: "Next step", disabled: atEnd, onClick: playback.forward })}
      ${h(IconButton, { icon: "last", label: "Last step", disabled: atEnd && !playing.value, onClick: () => playback.seek(Infinity) })}
    </div>`;
}

const Speed = () =>
  h(Select, {
    label: "Speed",
    choices: SPEEDS,
    value: speed.value,
    onChange: (value) => (speed.value = Number(value)),
  });

function Scrubber() {
  const count = `Step ${place.value} of ${frames.value.length}`;
  const scrub = (/** @type {{currentTarget: HTMLInputElement}} */ event) =>
    playback.seek(event.currentTarget.valueAsNumber);
  return html`
    <div class="scrubber">
      <input type="range" aria-label="Step" aria-valuetext=${count} min="0" max=${frames.value.length}
        value=${place.value} disabled=${!frames.value.length} onInput=${scrub} />
      <span class="count">${position.value === null ? `${frames.value.length} steps` : count}</span>
    </div>`;
}

function ScriptChoice() {
  const clicked = Boolean(replay.value?.change);
  return h(Segmented, {
    label: "What to play",
    value: whole.value || !clicked ? "run" : "change",
    choices: [
      { value: "change", label: "What this click changed", short: "This click", disabled: !clicked },
      { value: "run", label: "Whole run" },
    ],
    onChange: (value) => playback.chooseScript(value === "run"),
  });
}
