/** What the editor is working on. */
import { signal } from "ui";

/** The variable in the editor's panel. */
export const editing = signal(/** @type {string | null} */ (null));

/** The variable that an arc is being drawn from, and the point that it has reached if it is being dragged. */
export const linking = signal(/** @type {{from: string, to?: Point} | null} */ (null));

/** The directed path that a refused arc would have closed. */
export const cycle = signal(/** @type {string[] | null} */ (null));
