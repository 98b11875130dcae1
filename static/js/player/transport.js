/** The player's caption and controls, for any script. */

import { h, html } from "ui";
import { classes, tone } from "#format";
import * as clock from "#player/clock";
import { Timeline } from "#player/timeline";
import { Icon, IconButton, Select } from "#widgets/controls";
import { counted } from "#widgets/numbers";

const { frame, frames, place, playing, position, script, speed } = clock;
const SPEEDS = [0.25, 0.5, 1, 2, 4].map((value) => ({ value, label: `${value}×` }));

/**
 * @typedef {{finished?: string, figures?: unknown, wordy?: boolean}} Wording
 *   `finished` is the caption while no frame is singled out, and `figures` follow a frame's.
 * @param {Wording & {children?: import("preact").ComponentChildren}} props
 */
export const Transport = ({ children, ...wording }) => html`
  <section class="player" id="player" aria-label="Player" tabindex="-1">
    ${h(Caption, wording)}
    <div class="transport"><${Buttons} /><${Speed} /><${Scrubber} />${children}</div>
    <${Timeline} />
  </section>`;

/** Also what a screen reader hears at each step, unless the steps are too quick to follow. @param {Wording} props */
function Caption({ finished = "This is the finished run. Press Play to watch it.", figures, wordy = true }) {
  const now = frame.value;
  return html`
    <p class=${classes("caption", wordy && "wordy")} role="status" aria-busy=${clock.hurried.value} tabindex="0">
      <span class="unseen">${now && `Step ${place.value} of ${frames.value.length}. `}</span>
      <span class=${classes("said", tone(now?.kind))}>${now?.caption ?? (position.value === 0 ? script.value?.opening : finished)}</span>
      ${figures}
      ${now?.note && html` <span class="why">${now.note}</span>`}
    </p>`;
}

function Buttons() {
  const [atStart, atEnd] = [place.value === 0, place.value === frames.value.length];
  return html`
    <div class="buttons">
      ${h(IconButton, { icon: "first", label: "First step", disabled: atStart, onClick: () => clock.seek(0) })}
      ${h(IconButton, { icon: "back", label: "Previous step", disabled: atStart, onClick: clock.back })}
      <button type="button" class="button primary play" aria-disabled=${!frames.value.length} onClick=${clock.playOrPause}>
        ${h(Icon, { name: playing.value ? "pause" : "play" })}<span>${playing.value ? "Pause" : "Play"}</span>
      </button>
      ${h(IconButton, { icon: "forward", label: "Next step", disabled: atEnd, onClick: clock.forward })}
      ${h(IconButton, { icon: "last", label: "Last step", disabled: atEnd && !playing.value, onClick: () => clock.seek(Infinity) })}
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
    clock.seek(event.currentTarget.valueAsNumber);
  return html`
    <div class="scrubber">
      <input type="range" aria-label="Step" aria-valuetext=${count} min="0" max=${frames.value.length}
        value=${place.value} disabled=${!frames.value.length} onInput=${scrub} />
      <span class="count">${position.value === null ? counted(frames.value.length, "step") : count}</span>
    </div>`;
}
