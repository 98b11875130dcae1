/** A presenter's clicker: Page Down and Page Up step the player, and at either end turn the slide. */
import { computed, effect, signal } from "ui";
import { hearHost, tellHost } from "#page/host";
import { back, driver, forward, frames, place, position, seek } from "#player/clock";

const moved = signal(false);

/** A run that opens at its end has not been stepped through yet, so the first press starts it. */
const unplayed = computed(() => position.value === null || (!moved.value && place.value === frames.value.length));
const reached = computed(() => (unplayed.value ? 0 : place.value));

/** `turn` is reveal.js's name for it. */
const KEYS = new Map([
  ["PageDown", { can: () => reached.value < frames.value.length, step: onward, turn: "next" }],
  ["PageUp", { can: () => reached.value > 0, step: back, turn: "prev" }],
]);

/** A step that waits for a prediction is revealed. */
function onward() {
  if (unplayed.value) seek(0);
  if (driver.value.holds?.(place.value + 1)) seek(place.value + 1);
  else forward();
}

/**
 * The keys come from the keyboard while this frame has the focus, and from static/deck.js while the deck has it.
 * @param {() => boolean} stepping whether the keys are for the player at all, which may read signals
 */
export function serveClicker(stepping) {
  const [framed, opening] = [parent !== window, position.value];
  effect(() => {
    if (position.value !== opening) moved.value = true;
  });
  const wanted = computed(() => [...KEYS].flatMap(([key, { can }]) => (stepping() && can() ? key : [])).join(" "));
  const announce = () => tellHost({ event: "keys", keys: wanted.value.split(" ").filter(Boolean) });

  /** @param {string} key */
  function press(key) {
    const { can, step, turn } = KEYS.get(key) ?? {};
    if (stepping() && can?.()) step?.();
    else if (turn && framed) {
      parent.postMessage(JSON.stringify({ method: turn, args: [] }), "*");
      parent.focus();
    }
  }

  addEventListener("keydown", (event) => {
    if (!KEYS.has(event.key) || event.ctrlKey || event.metaKey || !(framed || stepping())) return;
    event.preventDefault();
    press(event.key);
  });
  if (!framed) return;
  hearHost(({ key, hello }) => (hello ? announce() : press(key)));
  effect(announce);
}
