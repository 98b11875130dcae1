/** The network, how many loops it has left, the evidence, and the way on to Pearl's rules. */
import { h, html, signal } from "ui";
import { classes } from "#format";
import { exploreLink } from "#page/explore-link";
import { Toolbar } from "#page/workspace";
import { loopsLeft } from "#simplify/choosing";
import { commit, current, evidence, given, loops, observe, original, page, title } from "#simplify/state";
import { ask } from "#source/http";
import { embedded } from "#state/view";
import { Icon, Select } from "#widgets/controls";
import { download } from "#widgets/download";

const RUN = html`<span>Run Pearl<span class="optional"> on the result</span></span>`;
const examples = signal(/** @type {{id: string, name: string}[]} */ ([]));

export async function loadExamples() {
  if (!embedded) examples.value = await ask("simplify/examples");
}

function Networks() {
  const value = typeof given.value === "string" ? given.value : "";
  const choices = examples.value.map(({ id, name }) => ({ value: id, label: name }));
  if (!choices.some((each) => each.value === value))
    choices.unshift({ value, label: original.value?.name || "Your network" });
  const onChange = (/** @type {string} */ network) =>
    commit({ network, evidence: {}, changes: [], data: null, panel: "drop" });
  return h(Select, { label: "Network", choices, value, onChange });
}

function RunPearl() {
  const network = current.value;
  if (!network || loops.stale.value || loops.found.value?.count)
    return html`<button type="button" class="button" disabled>${RUN}</button>`;
  const result =
    network === original.value ? network : { ...network, name: `${network.name || "Network"}, simplified` };
  const link = exploreLink(result, {
    evidence: evidence.value,
    algorithm: "pearl",
    whole: true,
  });
  const save = () => download(new Blob([JSON.stringify(result)]), "simplified.json");
  return link
    ? html`<a class="button primary" href=${link} target=${embedded ? "_blank" : undefined}>${RUN}</a>`
    : html`<button type="button" class="button primary" onClick=${save}>Save the result, to open in Explore</button>`;
}

export function Tools() {
  const count = original.value ? loops.found.value?.count : undefined;
  const chip = (/** @type {[string, Finding]} */ [name, finding]) => html`
    <li key=${name} class=${classes("chip", typeof finding !== "string" && "soft")}>
      <span>${title(name)}${typeof finding === "string" ? ` = ${finding}` : ": a likelihood"}</span>
      <button type="button" aria-label="Retract ${title(name)}" onClick=${() => observe(name)}>${h(Icon, { name: "close" })}</button>
    </li>`;
  const tools = html`
    ${!embedded && h(Networks, {})}
    ${count !== undefined && html`<span class=${classes("badge", count ? "partial" : "exact")} role="status"><span>${count ? loopsLeft(count) : "Singly connected"}</span></span>`}
    <ul class="chips" aria-label="Evidence">${Object.entries(evidence.value).map(chip)}</ul>`;
  return h(Toolbar, { title: "Simplify a network", page, tools, onward: h(RunPearl, {}) });
}
