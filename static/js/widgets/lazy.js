import { h, signal } from "ui";
import { notice } from "#state/view";

/**
 * A component whose module is only loaded when it is first shown.
 * @template P
 * @param {() => Promise<import("preact").FunctionComponent<P>>} load
 * @returns {import("preact").FunctionComponent<P>}
 */
export function lazy(load) {
  const loaded = signal(/** @type {import("preact").FunctionComponent<any> | null} */ (null));
  const failed = () => (notice.value = { text: "Part of the page could not be loaded. Reload it.", bad: true });
  let asked = false;
  return (props) => {
    if (!asked) load().then((component) => (loaded.value = component), failed);
    asked = true;
    return loaded.value && h(loaded.value, /** @type {object} */ (props));
  };
}
