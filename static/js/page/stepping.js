import { effect, untracked } from "ui";
import { position, rest } from "#player/clock";

/** Keep the player's position in a page's linked `step`, which is null for the finished run.
 * @param {import("#page/linked").Linked} page */
export function linkStep(page) {
  effect(() => {
    const { step } = page.state.value;
    if (step !== position.peek()) rest(Number.isInteger(step) && step >= 0 ? step : null);
  });
  effect(() => {
    const step = position.value;
    untracked(() => step === page.state.value.step || page.set({ step }));
  });
}
