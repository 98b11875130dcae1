/** Links that take the network on screen to another page. */
import { html } from "ui";
import { pageLink } from "#page/linked";
import { embedded, refuse } from "#state/view";
import { work } from "#state/work";

/** @param {"data" | "simplify"} page */
function go(page) {
  const { example, network, evidence } = work.value;
  const link = pageLink(page, {
    network: example ?? network,
    ...(page === "simplify" && { evidence: Object.fromEntries(evidence) }),
  });
  if (link) location.assign(link);
  else refuse("This network is too large to take to another page. Python and REST take it.");
}

/** @param {"data" | "simplify"} page @param {string} label */
export const onward = (page, label, look = "button") =>
  !embedded &&
  !work.value.network.factors &&
  html`<button type="button" class=${look} onClick=${() => go(page)}>${label}</button>`;
