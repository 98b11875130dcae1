/** The data that arcs are ranked by and new tables are taken from, if there is any. */
import { h, html } from "ui";
import { EXAM_TABLE } from "#data/examples";
import { DataPicker, previewOf } from "#data/source";
import { open } from "#simplify/inspecting";
import { data, given, page, picked } from "#simplify/state";
import { Segmented } from "#widgets/controls";

const preview = previewOf(() => data.value);
const CHOICES = [
  { value: "false", label: "No data" },
  { value: "true", label: "Use data" },
];

export function Data() {
  const onChange = (/** @type {DataSource | null} */ source) => page.adjust({ data: source });
  const first = given.value === "six-nodes" ? { table: EXAM_TABLE } : { sample: {} };
  const toggle = (/** @type {string} */ wanted) => onChange(wanted === "true" ? (picked.value ?? first) : null);
  return html`
    <h2>Data</h2>
    <p class="meaning">Data ranks the arcs and gives the new tables wherever it has a column for each variable involved.
      Elsewhere they come from the network itself.</p>
    <div class="fields">${h(Segmented, { label: "Data", choices: CHOICES, value: String(Boolean(picked.value)), onChange: toggle })}</div>
    ${picked.value && h(DataPicker, { value: picked.value, onChange, network: given.value, preview })}`;
}

export const MissingFile = () =>
  picked.value?.file?.filename &&
  !data.value &&
  html`
    <div class="notice">
      <p>A link cannot carry ${picked.value.file.filename}, so these figures are without it.</p>
      <button type="button" class="button" onClick=${() => open("data")}>Open it</button>
    </div>`;
