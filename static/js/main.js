/** The Explore page, and the same in a slide. */

import { effect, html, render } from "ui";
import { Stage } from "#graph/stage";
import { loadFormulas } from "#inspector/formula";
import { Verdict } from "#inspector/independence";
import { Inspector } from "#inspector/inspector";
import { startDemo } from "#lecture/presenting";
import { answered, obeyHost } from "#lecture/remote";
import { applySetup } from "#lecture/setup";
import { Player } from "#player/controls";
import { begin } from "#player/playback";
import { Actions } from "#shell/actions";
import { listenForKeys } from "#shell/keys";
import { Options } from "#shell/method";
import { Notices, Refusal } from "#shell/notices";
import { restoreTheme } from "#shell/theme";
import { Toolbar } from "#shell/toolbar";
import { gallery } from "#source/server";
import { followAddress } from "#state/address";
import { keepAnswering } from "#state/answer";
import { keepSaving } from "#state/documents";
import { openExample, openFile } from "#state/opening";
import { inHand } from "#state/tools";
import { inspecting, offline } from "#state/view";
import { network } from "#state/work";
import { keepExplaining } from "#state/working";
import { acceptDrops } from "#widgets/drops";

const skip = () => document.getElementById("player")?.focus();

/** Under the graph: the player, or what takes its place with another tool in hand. */
function Deck() {
  if (inHand.value === "edit") return html`<div class="deck editing"><${Refusal} /></div>`;
  if (inHand.value === "independence")
    return !inspecting.value && html`<div class="answer" role="status"><${Verdict} /></div>`;
  return html`<div class="deck"><${Player} /><${Refusal} /></div>`;
}

const Explore = () => html`
  <${Toolbar} />
  <div class="workspace">
    <div class="figure">
      <${Notices} />
      <${Options} />
      <button type="button" class="button skip" onClick=${skip}>Skip the graph</button>
      <${Stage} />
      <${Deck} />
    </div>
    <${Inspector} />
  </div>`;

restoreTheme();
applySetup();
keepAnswering(begin);
keepExplaining();
keepSaving();
listenForKeys();
if (!offline) acceptDrops(openFile);
// Cards are measured in this font, so it comes first.
await Promise.allSettled([
  document.fonts.load("600 15px Inter"),
  offline ? openExample(gallery[0].id, "restore") : followAddress(),
]);
render(html`<${Explore} />`, /** @type {HTMLElement} */ (document.getElementById("explore")));
const actions = document.getElementById("actions");
if (actions) render(html`<${Actions} />`, actions);
effect(() => {
  document.title = [network.value.name, "Belief Lab"].filter(Boolean).join(" · ");
});
await answered();
requestAnimationFrame(() => setTimeout(loadFormulas));
startDemo();
obeyHost();
