/** The frames as chips, grouped by round. Of a long script, only those near the current frame are drawn. */

import { h, html, useEffect, useRef } from "ui";
import { classes, tone } from "#format";
import { calm, driver, frames, hurried, place, position, seek, study } from "#player/clock";
import { hovered } from "#state/view";
import { Icon } from "#widgets/controls";

const WINDOW = 30;

export function Timeline() {
  const strip = useRef(/** @type {HTMLElement | null} */ (null));
  const current = position.value === null ? null : place.value;
  const first = Math.max(0, (Math.floor((current ?? 0) / WINDOW) - 1) * WINDOW);
  const shown = frames.value
    .slice(first, first + 3 * WINDOW)
    .map((frame, index) => ({ frame, step: first + index + 1 }));
  const later = frames.value.length - first - shown.length;

  useEffect(() => {
    const [list, chip] = [strip.current, strip.current?.querySelector("[aria-current=step]")];
    const left = chip instanceof HTMLElement && list ? chip.offsetLeft - (list.clientWidth - chip.offsetWidth) / 2 : 0;
    list?.scrollTo({ left, behavior: calm.matches || hurried.peek() ? "instant" : "smooth" });
  }, [current, frames.value]);

  return html`
    <div class="timeline" role="group" aria-label="Timeline" ref=${strip}>
      ${first > 0 && html`<button type="button" class="link" onClick=${() => study(first)}>${first} earlier</button>`}
      ${groups(shown).map(
        (group) => html`
          <div class="round" role="group" aria-label=${group[0].frame.group} key=${group[0].step}>
            <span aria-hidden="true">${group[0].frame.group}</span>
            ${group.map(({ frame, step }) => chip(frame, step, current))}
          </div>`,
      )}
      ${later > 0 && html`<button type="button" class="link" onClick=${() => study(first + shown.length + 1)}>${later} more</button>`}
    </div>`;
}

/** Runs of frames in the same group. @param {{frame: Frame, step: number}[]} items */
function groups(items) {
  const starts = items.flatMap(({ frame }, index) => (frame.group === items[index - 1]?.frame.group ? [] : [index]));
  return starts.map((start, index) => items.slice(start, starts[index + 1]));
}

/** @param {Frame} frame @param {number} step @param {number | null} current */
function chip(frame, step, current) {
  if (step > place.value && driver.value.holds?.(step))
    return html`<button type="button" key=${step} class="step ahead" aria-label="Go to the question on step ${step}" onClick=${() => seek(step - 1)}>?</button>`;
  return html`
    <button type="button" key=${step} data-frame=${frame.kind} class=${classes("step", tone(frame.kind), current !== null && step > current && "ahead")}
      aria-current=${step === current ? "step" : undefined} title=${frame.note} onClick=${() => study(step)}
      onPointerEnter=${() => (hovered.value = frame.subject ?? null)} onPointerLeave=${() => (hovered.value = null)}>
      ${frame.label}${frame.note && h(Icon, { name: "stop" })}
    </button>`;
}
