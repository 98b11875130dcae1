/** The inspector of a Gaussian process lab. */
import { effect, h, untracked } from "ui";
import { explainer } from "#page/explainer";
import { Side } from "#page/workspace";
import { bringUp, embedded, inspecting } from "#state/view";
import { choicesOf, Segmented } from "#widgets/controls";

/**
 * The subject is the state's `inspect` if that is one of the `tabs`, and otherwise the `usual` one.
 * @param {import("#gp/lab").Lab} lab
 * @param {{route: string, question: () => object | null, tabs: Record<string, string>, usual: () => string}} source
 */
export function createPanel(lab, { route, question, tabs, usual }) {
  const asked = lab.page.field.inspect;
  const subject = () => (Object.hasOwn(tabs, asked.value) ? asked.value : usual());
  const working = explainer(
    route,
    lab.afterDrag(() => (inspecting.value ? question() : null)),
    subject,
  );
  effect(() => {
    inspecting.value = Boolean(asked.value) || !embedded;
    untracked(() => working.inspect(null));
  });

  /** @param {string} clicked */
  function inspect(clicked) {
    lab.page.set({ inspect: clicked });
    working.inspect(null);
    inspecting.value = true;
    bringUp();
  }

  const choices = choicesOf(tabs);
  const Inspector = () => {
    const tabs = h(Segmented, { label: "Working", choices, value: working.subject.value ?? "", onChange: inspect });
    return h(Side, { tabs }, h(working.Panel, {}));
  };

  return { inspect, Inspector };
}
