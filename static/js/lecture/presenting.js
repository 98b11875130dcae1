/** Explore in front of an audience: how a demo starts, and the presenter view. */
import { batch } from "ui";
import { arrange, setup } from "#lecture/setup";
import { serveClicker } from "#page/clicker";
import { hearHost } from "#page/host";
import { frames, place, play, position, seek } from "#player/clock";
import { active, startAgain } from "#predict/state";
import { inHand } from "#state/tools";
import { embedded, inspecting } from "#state/view";

/** Long enough for a slide to finish arriving, and for its deck to say that it is hidden. */
const SETTLE_MS = 500;

/** Call once, when most of the frame is in the window and the deck, if it says, is showing it. @param {() => void} act */
function whenInView(act) {
  let [inWindow, shown, done, timer] = [false, true, false, 0];
  const wait = () => {
    clearTimeout(timer);
    if (inWindow && shown && !done) timer = window.setTimeout(arrive, SETTLE_MS);
  };
  const arrive = () => {
    done = true;
    act();
  };
  /** @param {IntersectionObserverEntry[]} entries */
  const moved = (entries) => {
    inWindow = (entries.at(-1)?.intersectionRatio ?? 0) >= 0.5;
    wait();
  };
  new IntersectionObserver(moved, { threshold: 0.5 }).observe(document.body);
  hearHost((message) => {
    shown = message.shown ?? shown;
    if ("shown" in message) wait();
  });
}

/** Once the first answer has come. */
export function startDemo() {
  const { step, autoplay } = setup.value;
  if (step !== null || autoplay) seek(step ?? 0);
  else if (active.value && place.value === frames.value.length) startAgain();
  if (autoplay) whenInView(() => position.value === Math.min(step ?? 0, frames.value.length) && play());
  serveClicker(() => (embedded || setup.value.presenter) && setup.value.clicker && inHand.value !== "independence");
  addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));
}

/** The page in large type on the whole screen. A slide keeps the look that it was given. @param {boolean} on */
export function present(on) {
  if (embedded || on === setup.value.presenter) return;
  batch(() => {
    arrange({ presenter: on });
    inspecting.value = !on;
  });
  if (on) document.documentElement.requestFullscreen?.().catch(() => null);
  else if (document.fullscreenElement) document.exitFullscreen();
}
