/** The distributed experts lab's state, and the answers that follow it. */
import { computed, signal } from "ui";
import { createLab, datasets, FROM_DATASET } from "#gp/lab";
import { createPanel } from "#gp/panel";
import { following } from "#page/following";
import { linked } from "#page/linked";
import { post } from "#source/http";
import { complain } from "#widgets/status";

export const MOST_EXPERTS = 16;
export const TIMED_POINTS = 1200;

/** @type {{id: GpRule, name: string, short: string, look: string}[]} */
export const RULES = [
  { id: "poe", name: "Product of experts", short: "PoE", look: "lambda" },
  { id: "gpoe", name: "Generalised product", short: "gPoE", look: "series-2" },
  { id: "bcm", name: "Bayesian committee machine", short: "BCM", look: "series-1" },
  { id: "rbcm", name: "Robust committee machine", short: "rBCM", look: "pi" },
];

export const VIEWS = [
  { value: "experts", label: "Experts" },
  ...RULES.map(({ id, short }) => ({ value: id, label: short })),
  { value: "all", label: "All four" },
  { value: "variance", label: "Variance" },
  { value: "time", label: "Time" },
];

export const page = linked(
  {
    view: "poe",
    data: "cluster",
    ...FROM_DATASET,
    experts: 4,
    sharing: "blocks",
    inspect: "",
  },
  ["view", "data", "inspect"],
);
export const lab = createLab(page, { widen: 0.3, probe: 15 / 16 });
export const view = computed(() => VIEWS.find(({ value }) => value === page.state.value.view)?.value ?? "poe");

/** Every expert needs a point. */
export const most = computed(() => Math.max(1, Math.min(MOST_EXPERTS, lab.points.value.x.length)));
export const count = computed(() => Math.max(1, Math.min(Math.round(page.field.experts.value), most.value)));

const split = () =>
  datasets.value && { ...lab.data.value, ...lab.hyper.value, experts: count.value, sharing: page.field.sharing.value };

/** @type {import("#page/following").Following<GpCommittee>} */
export const committee = following("experts", () => split() && { ...split(), query: lab.query.value });

/** @type {import("#page/following").Following<Record<GpRule, number[]>>} */
export const variances = following(
  "experts/variances",
  lab.afterDrag(() => split() && { ...split(), experts: most.value, at: [lab.at.value] }),
);

let timed = false;
/** Measured once, when first looked at. @type {import("#page/following").Following<GpTiming[]>} */
export const timing = following(
  "experts/timing",
  () => {
    timed ||= view.value === "time";
    return timed ? { points: TIMED_POINTS, up_to: MOST_EXPERTS } : null;
  },
  { long: true },
);

export const panel = createPanel(lab, {
  route: "experts/working",
  question: () => split() && { ...split(), at: [lab.at.value] },
  tabs: { ...Object.fromEntries(RULES.map(({ id, short }) => [id, short])), likelihood: "Likelihood" },
  usual: () =>
    RULES.find(({ id }) => id === view.value)?.id ?? (["experts", "time"].includes(view.value) ? "likelihood" : "poe"),
});

export const training = signal(false);

export async function trainTogether() {
  const asked = JSON.stringify(split());
  training.value = true;
  try {
    const { hyper } = await post("experts/train", JSON.parse(asked));
    if (asked === JSON.stringify(split())) page.edit(hyper);
  } catch (problem) {
    complain(problem);
  }
  training.value = false;
}
