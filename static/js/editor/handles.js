/** On the graph while editing: a dot on each card to draw arcs from, and a cross on the selected card's arcs. */
import { drag, select } from "d3";
import { h, html, useLayoutEffect, useRef } from "ui";
import { connect, setParents } from "#editor/edits";
import { editing, linking } from "#editor/selection";
import { contains, pointOn } from "#graph/geometry";
import { diagram } from "#graph/network-diagram";
import { nameOf, variables } from "#state/work";
import { ICONS, pressable } from "#widgets/controls";

/** @param {Box} box */
const dotOn = ({ x, y, height }) => ({ x, y: y + height / 2 });

export function Handles() {
  const cards = [...(diagram.value?.boxes ?? [])].filter(([name]) => variables.value.has(name));
  return html`<${Crosses} /><${Pending} />${cards.map(([name, box]) => h(Dot, { key: name, name, ...dotOn(box) }))}`;
}

function Pending() {
  const [box, to] = [diagram.value?.boxes.get(linking.value?.from ?? ""), linking.value?.to];
  return box && to && html`<path class="pending" d="M${dotOn(box).x} ${dotOn(box).y}L${to.x} ${to.y}" />`;
}

/** @param {{name: string, x: number, y: number}} props */
function Dot({ name, x, y }) {
  const dot = useRef(/** @type {SVGGElement | null} */ (null));
  useLayoutEffect(() => {
    const dragging = /** @type {import("d3-drag").DragBehavior<SVGGElement, unknown, unknown>} */ (drag())
      .clickDistance(5)
      .on("drag", ({ x, y }) => (linking.value = { from: name, to: { x, y } }))
      .on("end", (point) => {
        if (!linking.value?.to) return;
        const [target] = [...(diagram.value?.boxes ?? [])].find(([, box]) => contains(box, point, 12)) ?? [name];
        connect(name, target);
      });
    if (dot.current) select(dot.current).call(dragging);
  }, [name]);
  const from = linking.value?.from;
  const press = () => {
    if (from === undefined) linking.value = { from: name };
    else connect(from, name);
  };
  return html`
    <g class="dot" ref=${dot} transform="translate(${x} ${y})" aria-pressed=${from === name} ...${pressable(press)}
      aria-label=${from === undefined || from === name ? `Draw an arc from ${nameOf(name)}` : `End the arc at ${nameOf(name)}`}>
      <rect x="-15" y="-8" width="30" height="26" rx="8" /><circle cy="2" r="7" />
    </g>`;
}

function Crosses() {
  const links = diagram.value?.links.filter(({ from, to }) => from === editing.value || to === editing.value) ?? [];
  return links.map((link) => {
    const [child, { x, y }] = [variables.value.get(link.to), pointOn(link, 0.5)];
    if (!child?.table) return null;
    const remove = () =>
      setParents(
        child,
        child.parents.filter((parent) => parent !== link.from),
      );
    return html`
      <g class="cross" transform="translate(${x - 8} ${y - 8})" aria-label="Remove the arc from ${nameOf(link.from)} to ${nameOf(link.to)}" ...${pressable(remove)}>
        <rect x="-3" y="-3" width="22" height="22" rx="11" /><path d=${ICONS.close} />
      </g>`;
  });
}
