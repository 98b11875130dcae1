/** The editor's panel: the network's name, and one variable's name, states, parents and numbers. */
import { h, html, signal, useSignal } from "ui";
import { faultIn, rescaled } from "#editor/cells";
import * as edits from "#editor/edits";
import { Fill } from "#editor/fill";
import { axesOf, withFactor, withVariable } from "#editor/operations";
import { editing } from "#editor/selection";
import { TableEditor } from "#editor/table-editor";
import { titleOf } from "#format";
import { nameOf, network, variableChoices, variables } from "#state/work";
import { IconButton, Segmented, Select } from "#widgets/controls";

const orientation = signal("rows");
const ORIENTATIONS = [
  { value: "rows", label: "Rows sum to 1" },
  { value: "matrix", label: "Link matrix" },
];

/** A refused change leaves the old text. @param {{label: string, value: string, onChange: (text: string) => void}} props */
function TextField({ label, value, onChange }) {
  const typed = useSignal(/** @type {string | null} */ (null));
  const type = (/** @type {{currentTarget: HTMLInputElement}} */ event) => (typed.value = event.currentTarget.value);
  const commit = () => {
    const text = (typed.value ?? value).trim().toWellFormed();
    typed.value = null;
    if (text !== value) onChange(text);
  };
  return html`<input class="words" aria-label=${label} autocomplete="off" value=${typed.value ?? value} onInput=${type} onChange=${commit} />`;
}

/** @param {string} label @param {string} value @param {(text: string) => void} onChange */
const textField = (label, value, onChange) => h(TextField, { label, value, onChange });

/** A menu that acts once. @param {string} label @param {string[]} taken @param {(name: string) => void} onChange */
function adder(label, taken, onChange) {
  const choices = [{ value: "", label: `${label}…` }, ...variableChoices(taken)];
  return choices.length > 1 && h(Select, { label, choices, value: "", onChange });
}

/** Items that can be moved up or removed. @param {string[]} items @param {number} fewest @param {(item: string) => string} named
 * @param {(item: string, index: number) => unknown} content @param {(items: string[]) => void} onChange */
const ordered = (items, fewest, named, content, onChange) => html`
  <ol class="ordered">
    ${items.map(
      (item, index) => html`
        <li>
          ${content(item, index)}
          ${h(IconButton, { icon: "up", label: `Move ${named(item)} up`, quiet: true, disabled: !index, onClick: () => onChange(items.toSpliced(index - 1, 2, item, items[index - 1])) })}
          ${h(IconButton, { icon: "close", label: `Remove ${named(item)}`, quiet: true, disabled: items.length <= fewest, onClick: () => onChange(items.toSpliced(index, 1)) })}
        </li>`,
    )}
  </ol>`;

export function Editor() {
  const variable = variables.value.get(editing.value ?? "");
  return html`
    <div class="editor-head">
      ${textField("Network name", network.value.name, (name) => edits.edit({ ...network.value, name }))}
      <button type="button" class="button primary" onClick=${() => edits.addVariable()}>Add variable</button>
    </div>
    ${
      variable
        ? h(VariableEditor, { variable })
        : html`
      <dl class="how">
        <dt>Double-click</dt><dd>the background to add a variable there.</dd>
        <dt>Drag a dot</dt><dd>from one card to another to join them, or click the dot and then the other card.</dd>
        <dt>Click a name</dt><dd>to edit its states and its numbers.</dd>
      </dl>
      <p class="aside">Your work is saved in this browser as you go, under My networks.</p>`
    }`;
}

/** @param {{variable: Variable}} props */
function VariableEditor({ variable }) {
  const { name, label, states } = variable;
  const relabel = (/** @type {string} */ text) =>
    edits.edit(withVariable(network.value, name, { label: text || undefined }));
  const stateField = (/** @type {string} */ state, /** @type {number} */ index) =>
    textField(`State ${index + 1}`, state, (text) => edits.renameState(variable, state, text));
  return html`
    <h2 class="unseen">Editing ${titleOf(variable)}</h2>
    <h3>Variable</h3>
    <div class="editor-head">
      ${textField("Variable name", name, (text) => edits.renameVariable(name, text))}
      ${label !== undefined && textField("Shown as", label, relabel)}
      <button type="button" class="button" aria-label="Delete ${titleOf(variable)}" onClick=${() => edits.deleteVariable(name)}>Delete</button>
    </div>
    <div class="editor-lists">
      <div>
        <h3>States</h3>
        ${ordered(
          states,
          1,
          (state) => `the state ${state}`,
          stateField,
          (next) => edits.setStates(variable, next),
        )}
        <button type="button" class="button" onClick=${() => edits.addState(variable)}>Add state</button>
      </div>
      ${
        variable.table &&
        html`
        <div>
          <h3>Parents</h3>
          ${ordered(
            variable.parents,
            0,
            (parent) => `the parent ${nameOf(parent)}`,
            (parent) => html`<span>${nameOf(parent)}</span>`,
            (next) => edits.setParents(variable, next),
          )}
          ${adder("Add parent", [name, ...variable.parents], (parent) => edits.connect(parent, name))}
        </div>`
      }
    </div>
    ${variable.table ? h(Probabilities, { key: name, variable, rows: variable.table }) : h(Factors, { name })}`;
}

/** @param {{variable: Variable, rows: Cell[][]}} props */
function Probabilities({ variable, rows }) {
  const parents = axesOf(network.value, variable.parents);
  const onChange = (/** @type {Cell[][]} */ table, continuing = false) =>
    edits.edit(withVariable(network.value, variable.name, { table }), {}, continuing ? "amend" : "slide");
  const off = (/** @type {Cell[]} */ row) => faultIn(row, true) && rescaled(row) !== row;
  const title = `P(${titleOf(variable)}${parents.length ? ` | ${parents.map(titleOf).join(", ")}` : ""})`;
  return html`
    <div class="options">
      <b>${title}</b>
      ${h(Segmented, { label: "Orientation", choices: ORIENTATIONS, value: orientation.value, onChange: (value) => (orientation.value = value) })}
    </div>
    ${h(TableEditor, { title, keys: parents, columns: variable.states, rows, distribution: true, turned: orientation.value === "matrix", onChange })}
    <p class="aside">Type 0.25, 25% or 1/4, or paste a block from a spreadsheet. The last state's entry fills itself in.</p>
    ${rows.some(off) && html`<button type="button" class="button" onClick=${() => onChange(rows.map((row) => (off(row) ? rescaled(row) : row)))}>Rescale the marked rows</button>`}
    ${variable.states.length === 2 && parents.length > 0 && h(Fill, { variable, parents, onFill: onChange })}`;
}

/** @param {{name: string}} props */
function Factors({ name }) {
  const factors = network.value.factors ?? [];
  const editors = factors.map((factor, index) => {
    if (!factor.scope.includes(name)) return null;
    const keys = axesOf(network.value, factor.scope);
    const title = `Factor on ${keys.map(titleOf).join(", ")}`;
    const onChange = (/** @type {Cell[][]} */ rows, /** @type {boolean} */ continuing) =>
      edits.edit(
        { ...network.value, factors: factors.with(index, { ...factor, values: rows.flat() }) },
        {},
        continuing ? "amend" : "slide",
      );
    return html`
      <div class="options" key=${index}>
        <b>${title}</b>
        <span class="buttons">
          ${adder("Add variable to it", factor.scope, (other) => edits.setScope(factor, [...factor.scope, other]))}
          ${h(IconButton, { icon: "close", label: `Remove the ${title.toLowerCase()}`, quiet: true, onClick: () => edits.setScope(factor, []) })}
        </span>
      </div>
      ${h(TableEditor, { title, keys, columns: ["weight"], rows: factor.values.map((value) => [value]), distribution: false, turned: false, onChange })}`;
  });
  return html`
    ${editors}
    <div class="options">
      ${adder("Join to", [name], (other) => edits.connect(other, name))}
      <button type="button" class="button" onClick=${() => edits.edit(withFactor(network.value, [name]))}>Add a factor of its own</button>
    </div>`;
}
