/** Making a network singly connected, one change after another. */
import { h, html } from "ui";
import { mount } from "#page/mount";
import { historyAction, obeyKeys } from "#player/keys";
import { Dropping, Hiding } from "#simplify/choosing";
import { Data, MissingFile } from "#simplify/data";
import { Costs, Graphs } from "#simplify/graphs";
import { open, tab, working } from "#simplify/inspecting";
import { Results } from "#simplify/results";
import { cost, current, loops, making, original, page, redo, undo } from "#simplify/state";
import { Toolbar } from "#simplify/toolbar";
import { inspecting } from "#state/view";
import { Segmented } from "#widgets/controls";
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
  return html`
    <section class="inspector" id="inspector" aria-label="Inspector">
      <div class="tabs">${h(Segmented, { label: "Panel", choices, value: tab.value, onChange: open })}</div>
      <div class="panel" key=${tab.value} tabindex="0"><${Panel} /></div>
    </section>`;
}

function Page() {
  const [before, after] = [original.value, current.value];
  const busy = [making, cost, loops].find(({ problem, progress }) => problem.value || progress.value);
  return html`
    ${h(Toolbar, {})}
    <div class="workspace">
      <div class="figure">
        ${busy && h(Status, { of: busy })}
        ${h(MissingFile, {})}
        <div class="board">
          ${before && after && h(Graphs, { before, after })}
          ${h(Costs, {})}
        </div>
      </div>
      ${inspecting.value && h(Inspector, {})}
    </div>`;
}

obeyKeys((event) => historyAction(event, { undo, redo }));
mount(Page, page);
