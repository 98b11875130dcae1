/** Practice: the topics, one exercise (`?kind=`), or an instructor's sheets (`?view=sheets`). */
import { h, html } from "ui";
import { loadFormulas } from "#inspector/formula";
import { address, query } from "#page/address";
import { whenLoaded } from "#page/loading";
import { mount } from "#page/mount";
import { exerciseView } from "#practice/exercise";
import { freshSeed } from "#practice/seed";
import { sheetsView } from "#practice/sheets";
import { attempts } from "#practice/storage";
import { Topics } from "#practice/topics";
import { ask, Problem, post } from "#source/http";

/** Without a seed, an unfinished exercise of the kind carries on. @param {PracticeKind} kind @returns {PracticeWhich} */
function whichOf({ kind, version, varies }) {
  const last = attempts().find((each) => each.kind === kind && each.version === version);
  const seed = query.get("seed") ?? (last && !last.finished ? last.seed : varies ? freshSeed() : 1);
  if (!/^\d{1,12}$/.test(`${seed}`)) throw new Problem("The seed in this link is not a whole number.");
  return { kind, seed: Number(seed), version: Number(query.get("version") ?? version) };
}

/** @returns {Promise<() => import("preact").ComponentChildren>} */
async function chosenView() {
  /** @type {PracticeKind[]} */
  const kinds = await ask("practice");
  if (query.get("view") === "sheets") return sheetsView(kinds);
  if (!query.has("kind")) return () => h(Topics, { kinds });
  const kind = kinds.find((each) => each.kind === query.get("kind"));
  if (!kind) throw new Problem(`There is no kind of exercise “${query.get("kind")}”.`);
  const which = whichOf(kind);
  history.replaceState(null, "", address(which));
  document.title = `${kind.title} · ${document.title}`;
  const [exercise] = await Promise.all([post("practice/exercise", which), loadFormulas()]);
  return exerciseView(kind, which, exercise);
}

mount(whenLoaded(chosenView(), html`<a class="button" href=${address()}>All topics</a>`));
// Going back can restore a page whose progress and next seed are out of date.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
