/** Files made from the work on screen. */
import { unfinished } from "#editor/shape";
import { grid } from "#graph/grid";
import { currentArrangement } from "#graph/network-diagram";
import { unsaved } from "#state/documents";
import { network, work } from "#state/work";
import { download } from "#widgets/download";

/** The network with each card where it is on screen. @returns {Network} */
export function asDrawn() {
  if (grid.value) return network.value;
  const { positions } = currentArrangement();
  const [left, top] = /** @type {const} */ (["x", "y"]).map((axis) =>
    Math.min(...[...positions.values()].map((point) => point[axis])),
  );
  const variables = network.value.variables.map((variable) => {
    const { x = 0, y = 0 } = positions.get(variable.name) ?? {};
    return {
      ...variable,
      position: /** @type {[number, number]} */ ([Math.round(x - left) + 120, Math.round(y - top) + 80]),
    };
  });
  return { ...network.value, variables };
}

/** @param {Blob} file @param {string} ending */
export const saveAs = (file, ending) => download(file, `${network.value.name || "network"}.${ending}`);

/** This needs no server, and keeps unfinished rows: such a file is marked as a draft, which only the page opens. */
export function downloadJson() {
  const data = { ...asDrawn(), ...(unfinished(network.value) && { draft: true }) };
  saveAs(new Blob([JSON.stringify(data)], { type: "application/json" }), "json");
  unsaved.value = new Set([...unsaved.value].filter((each) => each !== work.value.document));
}
