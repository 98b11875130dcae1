/** The regression lab's state, and the answers that follow it. */
import { computed, effect, signal, untracked } from "ui";
import { createLab, datasets, FROM_DATASET } from "#gp/lab";
import { createPanel } from "#gp/panel";
import { following } from "#page/following";
import { linked } from "#page/linked";
import { linkStep } from "#page/stepping";
import { calm, driver, play, rest } from "#player/clock";

export const VIEWS = { fit: "Fit", train: "Train", optima: "Optima", mcmc: "MCMC" };
export const MOST_SAMPLES = 5;

export const page = linked(
  {
    view: "fit",
    data: "five",
    ...FROM_DATASET,
    prior: false,
    samples: 3,
    seed: 0,
    step: /** @type {number | null} */ (null),
    inspect: "",
  },
  ["view", "data", "step", "inspect"],
);
export const lab = createLab(page, { widen: 0, probe: 0.5 });
export const view = computed(() => (Object.hasOwn(VIEWS, page.state.value.view) ? page.state.value.view : "fit"));

const { data, hyper, query } = lab;
const fitted = () => (page.state.value.prior && view.value === "fit" ? { x: [], y: [] } : data.value);

/** @param {string[]} views @param {() => object} question */
const inViews = (views, question) => () => (datasets.value && views.includes(view.value) ? question() : null);

/** @param {string} route @param {string[]} views @param {() => object} more @param {() => boolean} [waiting] */
function patiently(route, views, more = () => ({}), waiting = undefined) {
  const question = inViews(views, () => ({ ...data.value, query: lab.grid.value.map((x) => [x]), ...more() }));
  return following(route, lab.afterDrag(question, waiting), { long: true });
}

/** @type {import("#page/following").Following<GpRegression>} */
export const fit = following(
  "gp",
  inViews(["fit"], () => {
    const { samples, seed } = page.state.value;
    return { ...fitted(), ...hyper.value, query: query.value, samples, seed };
  }),
);
/** @type {import("#page/following").Following<GpLandscape>} */
export const land = patiently("gp/landscape", ["train", "optima", "mcmc"]);
/** @type {import("#page/following").Following<GpAscent>} */
export const ascent = patiently("gp/train", ["train"], () => hyper.value);
/** Many points make each draw slow. @type {import("#page/following").Following<GpChain>} */
export const chain = patiently(
  "gp/mcmc",
  ["mcmc"],
  () => ({
    ...hyper.value,
    query: query.value,
    optima: land.found.value?.optima.map((optimum) => optimum.hyper),
    seed: page.state.value.seed,
    draws: data.value.y.length > 200 ? 400 : 2000,
  }),
  () => land.pending.value,
);

export const played = computed(() => (view.value === "mcmc" ? chain : ascent));
/** The optimum whose working is shown. */
export const studied = signal(0);

export const panel = createPanel(lab, {
  route: "gp/working",
  question: () => {
    const optima = land.stale.value ? [] : (land.found.value?.optima ?? []);
    const chosen = view.value === "optima" ? (optima[studied.value] ?? optima[0])?.hyper : hyper.value;
    return chosen ? inViews(["fit", "optima"], () => ({ ...fitted(), ...chosen, at: [lab.at.value] }))() : null;
  },
  tabs: { prediction: "Prediction", kernel: "Kernel", weights: "Weights", likelihood: "Likelihood" },
  usual: () => (view.value === "optima" ? "likelihood" : "prediction"),
});

driver.value = { script: () => played.value.found.value?.run, brief: () => true };

linkStep(page);

const awaited = signal(false);
effect(() => {
  if (!awaited.value || played.value.pending.value || land.pending.value) return;
  awaited.value = false;
  untracked(() => calm.matches || played.value.problem.value || play(true));
});

/** Change the run, and play it once it has come. @param {Partial<typeof page.defaults>} changes */
export function restart(changes) {
  rest(null);
  page.edit(changes);
  awaited.value = true;
}
