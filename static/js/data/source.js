/** The picker of data: a joint table, a CSV file or sampled cases, with a preview of its columns. */
import { h, html, useRef, useSignal } from "ui";
import { EXAM_TABLE } from "#data/examples";
import { Preview } from "#data/preview";
import { dataRequest, lastFile, openFile } from "#data/request";
import { classes } from "#format";
import { following } from "#page/following";
import { postForFile } from "#source/http";
import { gallery } from "#source/server";
import { Icon, Segmented, Select } from "#widgets/controls";
import { download } from "#widgets/download";
import { Slider } from "#widgets/slider";
import { complain, Status } from "#widgets/status";

/** @typedef {{value: DataSource, onChange: (value: DataSource) => void, network?: Network | string | null}} Props */

const KINDS = [
  { value: "table", label: "Joint table" },
  { value: "file", label: "CSV file" },
  { value: "sample", label: "Sampled cases" },
];

/** The preview that follows some data. @param {() => DataSource | null} request @returns {import("#page/following").Following<DataPreview>} */
export const previewOf = (request) =>
  following("learn/preview", () => request() && { data: request() }, { long: true });

/** `value` goes in a page's state, and `dataRequest` makes it a request's. @param {Props & {preview: ReturnType<typeof previewOf>}} props */
export function DataPicker({ preview, ...props }) {
  const { value, onChange } = props;
  const kind = value.file ? "file" : value.sample ? "sample" : "table";
  const earlier = useRef(
    /** @type {Record<string, DataSource>} */ ({ table: { table: EXAM_TABLE }, sample: { sample: {} } }),
  );
  earlier.current[kind] = value;
  const choose = (/** @type {string} */ other) => onChange(earlier.current[other] ?? lastFile());
  const found = preview.found.value;
  return html`
    <div class="data-picker">
      ${h(Segmented, { label: "Kind of data", choices: KINDS, value: kind, onChange: choose })}
      ${h({ table: Typed, file: Opened, sample: Sampled }[kind], props)}
      ${h(Status, { of: preview })}
      ${found && !preview.problem.value && h(Preview, { found, stale: preview.stale.value, value, onChange })}
    </div>`;
}

/** @param {Props} props */
const Typed = ({ value: { table = "" }, onChange }) => html`
  <label class="data-typed">
    <span>Type or paste a grid, or a line for each joint state that ends in its probability.</span>
    <textarea spellcheck=${false} autocapitalize="off" wrap="off" value=${table}
      rows=${Math.min(String(table).split("\n").length + 1, 12)}
      onInput=${(/** @type {{currentTarget: HTMLTextAreaElement}} */ event) => onChange({ table: event.currentTarget.value })} />
  </label>`;

/** @param {Props} props */
function Opened({ value, onChange }) {
  const [over, { filename = "", header_line } = {}] = [useSignal(false), value.file];
  const pick = (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget: field }) => {
    if (field.files?.length) openFile(field.files[0]).then(onChange, complain);
    field.value = "";
  };
  const drag = (/** @type {DragEvent} */ { type }) => (over.value = type === "dragover");
  const here = dataRequest(value);
  const words = here
    ? html`<b>${filename}</b> is open. A link to this page will not carry it.`
    : filename
      ? html`This page was made from <b>${filename}</b>, which a link cannot carry. Open it here.`
      : "Or drop one here: a column for each variable, and a row for each case.";
  const headers = [
    { value: "", label: "Find the header" },
    ...[1, 2, 3, 4, 5, 6].map((line) => ({ value: String(line), label: `Header on line ${line}` })),
    { value: "0", label: "No header" },
  ];
  const setHeader = (/** @type {string} */ line) =>
    onChange({ file: { filename, header_line: line ? Number(line) : undefined } });
  return html`
    <div class=${classes("data-drop", over.value && "over")} onDragOver=${drag} onDragLeave=${drag} onDrop=${drag}>
      <label class="button">
        ${h(Icon, { name: "folder" })}Open a CSV file
        <input type="file" class="unseen" accept=".csv,.tsv,.txt,.gz,text/*" onChange=${pick} />
      </label>
      <p>${words}</p>
      ${here && h(Select, { label: "Header", choices: headers, value: String(header_line ?? ""), onChange: setHeader })}
    </div>`;
}

/** @param {Props} props */
function Sampled({ value, onChange, network = null }) {
  const whole = /** @type {DataSample} */ (dataRequest(value, network)?.sample);
  const { count = 1000, seed = 0, missing = 0 } = whole;
  const change = (/** @type {DataSample} */ changes) => onChange({ ...value, sample: { ...value.sample, ...changes } });
  const from = typeof whole.network === "string" ? whole.network : "";
  const choices = [
    ...((network && typeof network !== "string") || !from ? [{ value: "", label: "Your network" }] : []),
    ...gallery
      .filter((entry) => entry.id === from || !entry.algorithm)
      .map(({ id, name }) => ({ value: id, label: name })),
  ];
  const pick = (/** @type {string} */ id) => onChange({ sample: { count, seed, missing, ...(id && { network: id }) } });
  const save = () => postForFile("learn/cases", whole).then(({ file }) => download(file, "cases.csv"), complain);
  return html`
    <div class="data-sampled">
      <span class="labelled"><span>From</span>${h(Select, { label: "Network to sample", choices, value: from, onChange: pick })}</span>
      <button type="button" class="button" onClick=${() => change({ seed: seed + 1 })}>Sample again</button>
      <button type="button" class="button" onClick=${save}>${h(Icon, { name: "download" })}Download CSV</button>
    </div>
    <div class="data-sampled">
      ${h(Slider, { label: "Cases", min: 1, max: 100_000, step: 1, log: true, value: count, onChange: (count) => change({ count }) })}
      ${h(Slider, { label: "Share missing", min: 0, max: 0.9, step: 0.05, value: missing, onChange: (missing) => change({ missing }) })}
    </div>`;
}
