/** How an instructor has set a demo up: what shows, what can be clicked and how it starts. The query holds it. */
import { effect, signal } from "ui";

/** The parts round the graph. @type {Record<string, string>} */
export const PANELS = {
  toolbar: "Title and evidence",
  options: "Algorithm's options",
  legend: "Legend and zoom",
  caption: "Caption",
  player: "Player",
  timeline: "Timeline, if tall",
  inspector: "Working",
};

/** A `clickable` of null is every variable, and a `step` of null is whichever the link holds. @type {LectureSetup} */
export const USUAL = {
  panels: Object.keys(PANELS).filter((name) => name !== "inspector"),
  clickable: null,
  theme: null,
  step: null,
  autoplay: false,
  presenter: false,
  clicker: true,
  predict: false,
};

const SWITCHES = /** @type {const} */ (["autoplay", "presenter", "clicker", "predict"]);

/** @param {URLSearchParams} query @returns {LectureSetup} */
export function readSetup(query) {
  const step = query.get("step") ?? "";
  return {
    ...USUAL,
    ...(query.has("panels") && { panels: query.get("panels")?.split(",") }),
    ...(query.has("clickable") && { clickable: query.getAll("clickable").filter(Boolean) }),
    ...Object.fromEntries(SWITCHES.filter((name) => query.has(name)).map((name) => [name, query.get(name) !== "0"])),
    theme: query.get("theme"),
    step: /^\d+$/.test(step) ? Number(step) : null,
  };
}

/** Add to a query whatever is not as usual. @param {URLSearchParams} query @param {LectureSetup} setup */
export function writeSetup(query, setup) {
  const { panels, clickable, theme, step } = setup;
  if (String(panels) !== String(USUAL.panels)) query.set("panels", String(panels));
  for (const name of clickable?.length === 0 ? [""] : (clickable ?? [])) query.append("clickable", name);
  if (theme) query.set("theme", theme);
  if (step !== null) query.set("step", String(step));
  for (const name of SWITCHES) if (setup[name] !== USUAL[name]) query.set(name, setup[name] ? "1" : "0");
}

/** An exported file carries its own query. */
export const query = new URLSearchParams(`${location.search}&${document.body.dataset.query ?? ""}`);
export const setup = signal(readSetup(query));

/** @param {Partial<LectureSetup>} changes */
export const arrange = (changes) => (setup.value = { ...setup.value, ...changes });

/** @param {string} name */
export const isClickable = (name) => setup.value.clickable?.includes(name) ?? true;

/** lecture.css hides the panels, and enlarges the type. */
export const applySetup = () =>
  effect(() => {
    const { panels, presenter } = setup.value;
    const root = document.documentElement;
    root.dataset.hide = USUAL.panels.filter((name) => !panels.includes(name)).join(" ");
    root.classList.toggle("presenter", presenter);
  });
