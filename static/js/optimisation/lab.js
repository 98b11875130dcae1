/** The optimisation lab's state, the algorithm's search and the student's, and the moment on show. */
import { computed, signal } from "ui";
import { nearest } from "#page/bench";
import { explainer } from "#page/explainer";
import { following } from "#page/following";
import { linked } from "#page/linked";
import { linkStep } from "#page/stepping";
import { driver, frame, position } from "#player/clock";

export const [FITTED, SCORED, MAXIMISED, EVALUATED] = [0, 1, 2, 3];
/** @type {Record<string, string>} */
export const ACQUISITIONS = { pi: "Probability of improvement", ei: "Expected improvement", lcb: "Confidence bound" };

export const page = linked(
  {
    function: "valleys",
    acquisition: "pi",
    margin: 0,
    kappa: 2,
    noise: 0.02,
    rounds: 12,
    seed: 0,
    player: "algorithm",
    chosen: /** @type {number[]} */ ([]),
    reveal: false,
    step: /** @type {number | null} */ (null),
  },
  ["function", "acquisition", "seed", "player", "step"],
);
export const yourTurn = computed(() => page.state.value.player === "you");
/** The student has as many evaluations as the algorithm. Any more are kept, in case the rounds are raised again. */
const chosen = computed(() => page.field.chosen.value.slice(0, page.field.rounds.value));
export const left = computed(() => page.field.rounds.value - chosen.value.length);
/** Whether the student has asked to see the acquisition function on their own points. */
export const hinted = signal(false);
/** Where the student is about to evaluate. */
export const aim = signal(5);

/** @param {boolean} yours */
function question(yours) {
  const { player, chosen: _, reveal, step, ...settings } = page.state.value;
  return yours ? { ...settings, chosen: chosen.value } : settings;
}

/** @type {import("#page/following").Following<OptimisationSearch>} */
export const algorithm = following("optimisation", () => question(false));
/** @type {import("#page/following").Following<OptimisationSearch>} */
export const student = following("optimisation", () => (yourTurn.value || chosen.value.length ? question(true) : null));
export const inView = computed(() => (yourTurn.value ? student : algorithm));

driver.value = {
  script: () => (yourTurn.value ? null : algorithm.found.value?.script),
  moved: () => working.inspect(null),
  brief: ({ label }) => label !== "Maximum",
};
linkStep(page);

/** A finished search shows the round that would come next. */
export const moment = computed(() => {
  const search = inView.value.found.value;
  if (!search) return null;
  const opening = position.value === 0 && !yourTurn.value;
  const resting = { round: search.surveys.length, stage: yourTurn.value && !hinted.value ? FITTED : MAXIMISED };
  return /** @type {OptimisationMoment} */ ({
    search,
    ...(opening ? { round: 1, stage: -1 } : resting),
    ...frame.value?.show,
  });
});

export const working = explainer(
  "optimisation/working",
  () => question(yourTurn.value),
  () => {
    const { rounds } = page.state.value;
    if (yourTurn.value) return `best:${chosen.value.length + 1}`;
    if (!moment.value || position.value === 0) return "best:1";
    const { search, round } = moment.value;
    if (round > rounds + 1) return `best:${rounds + 1}`;
    return frame.value?.subject ?? `score:${round}:${search.surveys[round - 1].peak}`;
  },
);

/** The candidate whose working is open, if any. */
export const probed = computed(() => {
  const [, , candidate] = working.subject.value?.split(":") ?? [];
  return candidate ? Number(candidate) : null;
});

// A clicked number belongs to one search.
const asked = computed(() => JSON.stringify(question(yourTurn.value)));
asked.subscribe(() => working.inspect(null));

/** Open the score of the candidate nearest to x. @param {OptimisationMoment} moment @param {number} x */
export function probe({ search: { candidates }, round }, x) {
  working.inspect(`score:${round}:${nearest(candidates, x)}`);
}

/** @param {number} x */
export function choose(x) {
  if (left.value) page.edit({ chosen: [...chosen.value, Number(x.toFixed(2))] });
}
