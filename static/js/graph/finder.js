/** Getting about a large network: find a variable by name, and show only its neighbours. */
import { batch, html } from "ui";
import { titleOf } from "#format";
import { selected } from "#graph/focus";
import { grid, PITCH, pointAt } from "#graph/grid";
import { camera, centredOn, diagram, neighbourhood } from "#graph/network-diagram";
import { clickCard } from "#state/tools";
import { notice } from "#state/view";
import { nameOf, network } from "#state/work";

const FEWEST = 13;

/** The variable with this name or title, or else the first that contains it. @param {string} text */
function match(text) {
  const [wanted, all] = [text.trim().toLowerCase(), network.value.variables];
  const names = (/** @type {Variable} */ variable) =>
    [titleOf(variable), variable.name].map((each) => each.toLowerCase());
  return (
    all.find((each) => names(each).includes(wanted)) ??
    all.find((each) => names(each).some((name) => name.includes(wanted)))
  );
}

/** @param {{currentTarget: HTMLInputElement}} event */
function find({ currentTarget: input }) {
  if (!input.value.trim()) return;
  const name = match(input.value)?.name;
  notice.value = name === undefined ? { text: `No variable has “${input.value}” in its name.`, bad: true } : null;
  if (name === undefined) return;
  batch(() => {
    clickCard(name);
    pointAt(name);
    if (neighbourhood.value) centredOn.value = name;
  });
  const cell = grid.value?.cells.get(name);
  const box = cell ? { x: cell.x * PITCH, y: cell.y * PITCH, width: 0, height: 0 } : diagram.value?.boxes.get(name);
  if (box && !neighbourhood.value) camera.reveal(box);
  input.value = "";
}

export function Finder() {
  const { variables } = network.value;
  if (variables.length < FEWEST) return null;
  const another =
    !grid.value && selected.value !== null && (!neighbourhood.value || selected.value !== centredOn.value);
  return html`
    ${another && html`<button type="button" class="link" title=${nameOf(selected.value ?? "")} onClick=${() => (centredOn.value = selected.value)}>Only its neighbours</button>`}
    ${neighbourhood.value && html`<button type="button" class="link" onClick=${() => (centredOn.value = null)}>Whole network</button>`}
    <input class="finder" type="search" list="variable-names" placeholder="Find…" aria-label="Find a variable" onChange=${find} />
    <datalist id="variable-names">${!grid.value && variables.map((each) => html`<option value=${titleOf(each)} />`)}</datalist>`;
}
