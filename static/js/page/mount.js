/** What every page but Explore has round its own component: theme, sharing, keys, news, and a host's messages. */
import { h, html, render, useSignal } from "ui";
import { loadFormulas } from "#inspector/formula";
import { linkHere } from "#page/address";
import { serveClicker } from "#page/clicker";
import { serveHost } from "#page/host";
import { pause } from "#player/clock";
import { historyAction, obeyKeys, playerAction } from "#player/keys";
import { restoreTheme, switchTheme } from "#shell/theme";
import { embedded } from "#state/view";
import { Icon, IconButton } from "#widgets/controls";
import { Dialog } from "#widgets/dialog";
import { Addresses } from "#widgets/sharing";
import { News } from "#widgets/status";

const root = /** @type {HTMLElement} */ (document.querySelector("main"));

/** @param {{link: import("#page/linked").Linked["link"], onClose: () => void}} props */
function Share({ link, onClose }) {
  const name = root.id;
  const addresses = { link: link(name), embed: link(`embed?page=${name}`), title: document.title };
  return h(Dialog, { title: "Share or embed", onClose }, h(Addresses, addresses));
}

/** @param {{link: import("#page/linked").Linked["link"]}} props */
function Actions({ link }) {
  const sharing = useSignal(false);
  const share = () => {
    pause();
    sharing.value = true;
  };
  return html`
    ${h(IconButton, { icon: "theme", label: "Switch between light and dark", quiet: true, onClick: switchTheme })}
    <button type="button" class="button primary shrinks" aria-haspopup="dialog" onClick=${share}>
      ${h(Icon, { name: "share" })}<span>Share or embed</span>
    </button>
    ${sharing.value && h(Share, { link, onClose: () => (sharing.value = false) })}`;
}

/**
 * A page with `linked` state has undo, and can be driven by its host, whose `reset: true` starts from the defaults.
 * @param {() => import("preact").ComponentChildren} Page @param {import("#page/linked").Linked} [linked]
 */
export async function mount(Page, linked) {
  restoreTheme();
  obeyKeys((event) => (linked && historyAction(event, linked)) || playerAction(event));
  await document.fonts.load("600 15px Inter").catch(() => null);
  render(html`<div role="alert"><${News} /></div><${Page} />`, root);
  const actions = document.getElementById("actions");
  if (actions) render(h(Actions, { link: linked?.link ?? linkHere }), actions);
  loadFormulas();
  serveClicker(() => embedded);
  if (!linked) return;
  serveHost({
    set: ({ reset, ...fields }) => (reset ? linked.open : linked.set)(linked.checked(fields)),
    state: () => linked.state.value,
  });
}
