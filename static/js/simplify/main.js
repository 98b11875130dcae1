/** Making a network singly connected, one change after another. */
import { h, html } from "ui";
import { openFile } from "#data/request";
import { whenLoaded } from "#page/loading";
import { mount } from "#page/mount";
import { Side } from "#page/workspace";
import { Dropping, Hiding } from "#simplify/choosing";
import { Data, MissingFile } from "#simplify/data";
import { Costs, Graphs } from "#simplify/graphs";
import { open, tab, working } from "#simplify/inspecting";
import { Results } from "#simplify/results";
import { cost, current, loops, making, original, page } from "#simplify/state";
import { loadExamples, Tools } from "#simplify/toolbar";
import { Segmented } from "#widgets/controls";
import { acceptDrops } from "#widgets/drops";
import { Status } from "#widgets/status";

const PANELS = {
  drop: { label: "Drop an arc", Panel: Dropping },
  hidden: { label: "Hidden node", Panel: Hiding },
  data: { label: "Data", Panel: Data },
  result: { label: "Result", Panel: Results },
  working: { label: "Working", Panel: working.Panel },
};

function Inspector() {
  const choices = Object.entries(PANELS).map(([value, { label }]) => ({ value, label }));
  const { Panel } = Object.entries(PANELS).find(([name]) => name === tab.value)?.[1] ?? PANELS.drop;
  const tabs = h(Segmented, { label: "Panel", choices, value: tab.value, onChange: open });
  return h(Side, { tabs, panel: tab.value }, html`<${Panel} />`);
}

function Page() {
  const [before, after] = [original.value, current.value];
  const busy = [making, cost, loops].find(({ problem, progress }) => problem.value || progress.value);
  return html`
    ${h(Tools, {})}
    <div class="workspace">
      <div class="figure">
        ${busy && h(Status, { of: busy })}
        ${h(MissingFile, {})}
        <div class="board">
          ${before && after && h(Graphs, { before, after })}
          ${h(Costs, {})}
        </div>
      </div>
      ${h(Inspector, {})}
    </div>`;
}

acceptDrops(async (file) => {
  page.edit({ data: await openFile(file) });
  open("data");
});
mount(whenLoaded(loadExamples().then(() => Page)), page);
