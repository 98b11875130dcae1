/** The inspector of a Gaussian process lab. */
import { batch, h, html } from "ui";
import { explainer } from "#page/explainer";
import { bringUp, embedded } from "#state/view";
import { IconButton, Segmented } from "#widgets/controls";

/**
 * The subject is the state's `inspect` if that is one of the `tabs`, and otherwise the `usual` one.
 * @param {import("#gp/lab").Lab} lab
 * @param {{route: string, question: () => object | null, tabs: Record<string, string>, usual: () => string}} source
 */
export function createPanel(lab, { route, question, tabs, usual }) {
  const { page, inspecting } = lab;
  const subject = () => (Object.hasOwn(tabs, page.state.value.inspect) ? page.state.value.inspect : usual());
  const working = explainer(route, lab.afterDrag(() => (inspecting.value ? question() : null)), subject);

  /** @param {string} clicked */
  function inspect(clicked) {
    batch(() => {
      page.set({ inspect: clicked });
      working.inspect(null);
    });
    requestAnimationFrame(() => clicked && bringUp());
  }

  /** Any `instead` takes the place of the tabs and their working. @param {{instead?: unknown}} props */
  function Inspector({ instead }) {
    const choices = Object.entries(tabs).map(([value, label]) => ({ value, label }));
    if (!inspecting.value) return null;
    return html`
      <section class="inspector" id="inspector" aria-label="Inspector">
        <div class="tabs">
          ${instead ? html`<span />` : h(Segmented, { label: "Working", choices, value: working.subject.value ?? "", onChange: inspect })}
          ${embedded && h(IconButton, { icon: "close", label: "Close the inspector", quiet: true, onClick: () => inspect("") })}
        </div>
        <div class="panel" tabindex="0">${instead ?? h(working.Panel, {})}</div>
      </section>`;
  }

  return { inspect, Inspector };
}
