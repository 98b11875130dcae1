/** A grid from afar: each cell is shaded by the belief in its first state, and a click steps through its states. */
import { computed, html } from "ui";
import { percent, titleOf } from "#format";
import { NUDGES } from "#graph/card";
import { exactBelief, group, litVariable, selected } from "#graph/focus";
import { cursor, grid, PITCH, pointAt } from "#graph/grid";
import { scene } from "#player/playback";
import { clickCard, inHand } from "#state/tools";
import { evidence, network, setFinding, variables } from "#state/work";
import { pressable } from "#widgets/controls";

const SHADES = 40;

/** Squares as one path, so that thousands of cells cost a few elements. @param {string[]} names */
function squares(names, inset = 0) {
  const side = PITCH - 2 * inset;
  const corners = names.flatMap((name) => grid.value?.cells.get(name) ?? []);
  return corners
    .map(({ x, y }) => `M${(x - 0.5) * PITCH + inset} ${(y - 0.5) * PITCH + inset}h${side}v${side}h${-side}z`)
    .join("");
}

/** Unobserved, then each state in turn, then unobserved again. */
function press() {
  const { name, states } = /** @type {Variable} */ (variables.value.get(cursor.value));
  if (inHand.value !== "observe") return clickCard(name);
  setFinding(name, states[states.indexOf(/** @type {string} */ (evidence.value.get(name))) + 1] ?? null);
}

/** The cell at the cursor, in words. */
export const readout = computed(() => {
  const variable = variables.value.get(cursor.value);
  if (!variable) return "";
  const {
    name,
    states: [state],
  } = variable;
  const [p, exact] = [scene.value?.belief(name)?.[state], exactBelief(name)?.[state]];
  return `${titleOf(variable)} = ${state}, ${p === undefined ? "not known yet" : percent(p)}${exact === undefined ? "" : `, exactly ${percent(exact)}`}`;
});

export function GridView() {
  /** @param {PointerEvent & {currentTarget: SVGGElement}} event */
  const point = ({ clientX, clientY, currentTarget }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
    pointAt(grid.value?.at({ x: Math.round(x / PITCH), y: Math.round(y / PITCH) }));
  };
  return html`
    <g class="cells" onPointerMove=${point} onPointerDown=${point}>
      <g aria-hidden="true" onClick=${press}><${Shades} /><${Marks} /></g>
      <${Cursor} />
    </g>`;
}

const belief = computed(() => scene.value?.belief);

function Shades() {
  const level = (/** @type {Variable} */ { name, states }) =>
    Math.round((belief.value?.(name)?.[states[0]] ?? -1) * SHADES);
  return [...Map.groupBy(network.value.variables, level)].map(
    ([shade, cells]) =>
      html`<path key=${shade} class=${shade < 0 ? "cell unknown" : "cell"} style="--shade:${(100 * shade) / SHADES}%" d=${squares(cells.map(({ name }) => name))} />`,
  );
}

const Marks = () => html`
  <path class="known" d=${squares([...evidence.value.keys()], 0.22 * PITCH)} />
  <path class="grouped" d=${squares([...group.value.names, ...[selected.value, litVariable.value].filter((name) => name !== null)])} />`;

function Cursor() {
  const button = pressable(press);
  /** @param {KeyboardEvent} event */
  const key = (event) => {
    const [cell, by] = [grid.value?.cells.get(cursor.value), NUDGES[event.key]];
    if (!cell || !by) return button.onKeyDown(event);
    event.preventDefault();
    pointAt(grid.value?.at({ x: cell.x + Math.sign(by.x), y: cell.y + Math.sign(by.y) }));
  };
  return html`<path class="cursor" d=${squares([cursor.value])} ...${button} onKeyDown=${key} aria-label=${readout.value}
    aria-pressed=${evidence.value.has(cursor.value)} aria-description="The arrow keys move to another cell." />`;
}
