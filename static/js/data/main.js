/** From data to a network in three stages: the data, its spanning tree, and the tables. */
import { h, html, useMemo } from "ui";
import { EXAMPLES } from "#data/examples";
import { openFile } from "#data/request";
import { DataPicker } from "#data/source";
import { arcs, choose, data, fit, move, page, preview, request, stage, working } from "#data/state";
import { TablesStage } from "#data/tables";
import { TreeStage } from "#data/tree";
import { classes } from "#format";
import { exploreLink } from "#page/explore-link";
import { pageLink } from "#page/linked";
import { mount } from "#page/mount";
import { Side, Toolbar } from "#page/workspace";
import { embedded } from "#state/view";
import { Icon, IconButton, Segmented, Select } from "#widgets/controls";
import { download } from "#widgets/download";
import { acceptDrops } from "#widgets/drops";

const STAGES = [
  { value: "data", label: "1 Data" },
  { value: "tree", label: "2 Tree" },
  { value: "tables", label: "3 Tables" },
];

const HINTS = {
  tree: "Click a pair for its working, or a variable to make it the root.",
  tables: "Under each entry are the counts behind it. Click one for its working.",
  links:
    "A link matrix has a column for each state of the parent, which sums to 1. Each arc of the tree is here in both directions.",
};

const AboutData = () => html`
  <h2>Where a network comes from</h2>
  <p class="meaning">Start from cases, or from their joint probabilities. The next two steps find which variables
    depend on each other most, join them into a tree, and count its tables.</p>
  <h3>A joint table</h3>
  <p class="meaning">In a grid, the label c1d2 means C = c1 and D = d2. Longer names are written ${"Rain=yes&Wet=no"}.
    Fractions, percentages and whole counts all work, as does pasting from a spreadsheet.</p>
  <h3>A CSV file</h3>
  <p class="meaning">Empty cells, ?, NA and N/A are missing values, and None is a state. Letter case and stray spaces
    make no difference. Untick a column to leave it out.</p>
  <h3>Sampled cases</h3>
  <p class="meaning">Draw cases from a network that you know, and see how many it takes to find it again. Erase some
    values to watch EM at work. Explore can send its network here.</p>`;

const isChosen = (/** @type {{data: DataSource}} */ example) =>
  JSON.stringify(example.data) === JSON.stringify(data.value);

const Tiles = () => html`
  <section class="data-examples" aria-label="Examples">
    <h2>Examples</h2>
    <div class="gallery">
      ${EXAMPLES.map((each) => html`<button type="button" class="tile" aria-current=${isChosen(each)} onClick=${() => choose(each.data)}><b>${each.label}</b><span>${each.line}</span></button>`)}
    </div>
  </section>`;

function Examples() {
  const chosen = EXAMPLES.findIndex(isChosen);
  const own = chosen < 0 ? [{ value: -1, label: data.value.file?.filename || "Your data" }] : [];
  const choices = [...own, ...EXAMPLES.map(({ label }, value) => ({ value, label }))];
  return h(Select, {
    label: "Example",
    choices,
    value: chosen,
    onChange: (index) => choose(EXAMPLES[Number(index)].data),
  });
}

/** A network too large for a link is offered as a file. @param {{network: Network}} props */
function Onward({ network }) {
  const links = () => [
    exploreLink(network),
    pageLink("simplify", { network, data: data.value.file ? null : request.value }),
  ];
  const [explore, simplify] = useMemo(links, [network]);
  const save = () => download(new Blob([JSON.stringify(network)]), "learned.json");
  const target = embedded ? "_blank" : undefined;
  return html`
    ${(!embedded || !explore) && h(IconButton, { icon: "download", label: "Download the network", onClick: save })}
    ${simplify && !embedded && stage.value === "tables" && arcs.value === "network" && html`<a class="button" href=${simplify}>Simplify</a>`}
    ${explore ? html`<a class=${classes("button", stage.value === "tables" && "primary")} href=${explore} target=${target}>Open in Explore</a>` : "Too large for a link: download it, and open the file in Explore."}`;
}

function Tools() {
  const next = STAGES[STAGES.findIndex(({ value }) => value === stage.value) + 1];
  const choices = STAGES.map((each) => ({ ...each, disabled: each.value !== "data" && !request.value }));
  const network = !fit.stale.value && fit.found.value?.network;
  return h(Toolbar, {
    title: "Learn from data",
    page,
    tools: [
      h(Examples, {}),
      h(Segmented, { label: "Stage", choices, value: stage.value, onChange: (value) => move({ stage: value }) }),
    ],
    onward: html`
      ${network ? h(Onward, { network }) : stage.value !== "data" && html`<button type="button" class="button" disabled>Open in Explore</button>`}
      ${next && !embedded && html`<button type="button" class="button primary" disabled=${!request.value} onClick=${() => move({ stage: next.value })}>${next.value === "tree" ? "Find the tree" : "Learn the tables"}${h(Icon, { name: "forward" })}</button>`}`,
  });
}

const DataStage = () =>
  html`<div class="board">${h(DataPicker, { value: data.value, onChange: (chosen) => choose(chosen, page.adjust), network: page.state.value.network, preview })}${!embedded && h(Tiles, {})}</div>`;

function Inspector() {
  const hint = HINTS[stage.value === "tree" ? "tree" : arcs.value === "links" ? "links" : "tables"];
  if (stage.value === "data") return html`<${AboutData} />`;
  return html`${!embedded && html`<p class="aside">${hint}</p>`}<${working.Panel} />`;
}

const Page = () => html`
  <${Tools} />
  <div class="workspace">
    <div class="figure">${h(stage.value === "data" ? DataStage : stage.value === "tree" ? TreeStage : TablesStage, {})}</div>
    <${Side}><${Inspector} /><//>
  </div>`;

acceptDrops(async (file) => {
  choose(await openFile(file));
  move({ stage: "data" });
});
mount(Page, page);
