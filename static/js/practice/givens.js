/** What an exercise gives: text with mathematics, its network, its plot and its tables. */
import { h, html } from "ui";
import { classes } from "#format";
import { Formula } from "#inspector/formula";
import { Chart, dots, line } from "#widgets/chart";

const [UNIT, RADIUS] = [92, 21];

/** Mathematics is between dollar signs. @param {string} text */
export const maths = (text) => text.split("$").map((piece, place) => (place % 2 ? h(Formula, { tex: piece }) : piece));

/** @param {string} text */
export const paragraphs = (text) =>
  text
    .split("\n\n")
    .filter(Boolean)
    .map((each) => html`<p>${maths(each)}</p>`);

/** A label as it is read out. @param {string} text */
export const spoken = (text) => text.replaceAll("\\mid", "given").replace(/[$_{}\\]/g, "");

/** @param {string} text */
const heading = (text) =>
  html`<span aria-hidden="true">${maths(text)}</span><span class="unseen">${spoken(text)}</span>`;

/** @param {PracticeTable[]} tables */
export const tablesOf = (tables) =>
  tables.length > 0 &&
  html`
    <div class="given-tables">
      ${tables.map(
        ({ title, columns, rows }) => html`
          <div tabindex="0" role="group" aria-label=${spoken(title) || "Table"}><table>
            ${title && html`<caption>${maths(title)}</caption>`}
            ${columns.some(Boolean) && html`<thead><tr>${columns.map((each) => (each ? html`<th scope="col">${heading(each)}</th>` : html`<td />`))}</tr></thead>`}
            <tbody>${rows.map(([head, ...cells]) => html`<tr><th scope="row">${heading(head)}</th>${cells.map((cell) => html`<td>${maths(cell)}</td>`)}</tr>`)}</tbody>
          </table></div>`,
      )}
    </div>`;

/** An edge that the student adds bends, so that it passes by any variable on the way.
 * @param {{figure: PracticeFigure, added: string[][]}} props */
function Drawing({ figure: { nodes, arcs, directed }, added }) {
  const at = Object.fromEntries(nodes.map(({ name, x, y }) => [name, { x: x * UNIT, y: y * UNIT }]));
  const [[left, width], [top, height]] = /** @type {const} */ (["x", "y"]).map((axis) => {
    const all = Object.values(at).map((place) => place[axis]);
    return [Math.min(...all) - RADIUS - 14, Math.max(...all) - Math.min(...all) + 2 * RADIUS + 28];
  });
  /** Each is drawn along the x axis, and turned. @param {string[]} ends @param {(length: number) => unknown} shape */
  const along = ([from, to], shape) => {
    const [dx, dy] = [at[to].x - at[from].x, at[to].y - at[from].y];
    return html`<g transform="translate(${at[from].x} ${at[from].y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})">${shape(Math.hypot(dx, dy))}</g>`;
  };
  const said = arcs.map((ends) => ends.join(directed ? " to " : " and ")).join(", ");
  return html`
    <svg class="drawing" role="img" aria-label="Network: ${said}" viewBox="${left} ${top} ${width} ${height}" style=${{ width: `${width / 14}rem` }}>
      ${arcs.map((ends) => along(ends, (length) => html`<path class="arc" d="M0 0H${length - RADIUS - (directed ? 8 : 0)}" />${directed && html`<path class="head" d="M${length - RADIUS - 1} 0l-12 5.5v-11z" />`}`))}
      ${added.map((ends) => along(ends, (length) => html`<path class="added" d="M0 0Q${length / 2} ${length > 1.9 * UNIT ? -64 : 0} ${length} 0" />`))}
      ${nodes.map(({ name, observed }) => html`<g class=${classes(observed && "observed")} transform="translate(${at[name].x} ${at[name].y})"><circle r=${RADIUS} /><text dy="0.35em">${name}</text></g>`)}
    </svg>`;
}

/** @param {PracticePlot} plot */
function plotOf({ x_label, y_label, curves }) {
  /** @param {number[]} values @param {string} label */
  const axis = (values, label) => ({ from: Math.min(...values), to: Math.max(...values), label });
  const look = (/** @type {number} */ index) =>
    classes(`series-${index % 5}`, curves[index].style === "dashed" && "dashed");
  return h(Chart, {
    title: `${y_label} against ${x_label}`,
    untitled: true,
    x: axis(
      curves.flatMap(({ x }) => x),
      x_label,
    ),
    y: axis(
      curves.flatMap(({ y }) => y),
      y_label,
    ),
    legend: curves.map(({ label }, index) => ({ label, look: look(index) })).filter(({ label }) => label),
    draw: (scales) =>
      curves.map(({ x, y, style }, index) => (style === "points" ? dots : line)(scales, x, y, look(index))),
  });
}

/** @param {{exercise: PracticeExercise, added?: string[][]}} props */
export const Givens = ({ exercise: { statement, figure, plot, tables }, added = [] }) => html`
  <div class="givens">
    ${paragraphs(statement)}
    ${figure && h(Drawing, { figure, added })}
    ${plot && plotOf(plot)}
    ${tablesOf(tables)}
  </div>`;
