/** Which panel is open, and whose working it shows. */
import { batch, computed, html, signal } from "ui";
import { explainer } from "#page/explainer";
import { after, changes, data, evidence, given, made, page } from "#simplify/state";
import { embedded, inspecting } from "#state/view";

export const tab = computed(() => page.state.value.panel);

/** The change whose tables are being explained, if any is. */
const within = signal(/** @type {number | null} */ (null));

/** A table's working makes its change again, but only the restart that was kept, and only as far as it went.
 * @param {string} subject */
function question(subject) {
  const index = within.value ?? -1;
  const [change, result] = [changes.value[index], made.value[index]];
  if (tab.value !== "working") return null;
  if (!result)
    return { ...after(), data: subject.startsWith("dependency:") ? data.value : null, evidence: evidence.value };
  const best = result.best ?? 0;
  const kept = change.kind === "hidden" && {
    restarts: 1,
    seed: (change.seed ?? 0) + best,
    max_iterations: result.restarts[best].log_likelihood.length - 1,
  };
  return { ...after(index), data: data.value, change: { ...change, ...kept } };
}

export const working = explainer("simplify/working", question, () => "kl");
for (const cause of [changes, given, data])
  cause.subscribe(() => {
    within.value = null;
    working.inspect(null);
  });

/** @param {string} panel */
export const open = (panel) =>
  batch(() => {
    page.set({ panel });
    inspecting.value = true;
  });

// In a slide the inspector is shut, unless the state names a panel other than the first.
tab.subscribe((panel) => {
  if (panel !== page.defaults.panel) inspecting.value = true;
});

// Opened by hand, it shows what the changes have done.
inspecting.subscribe((shown) => {
  if (embedded && shown && tab.value === page.defaults.panel && changes.value.length) page.set({ panel: "result" });
});

/** @param {string} subject @param {number | null} change */
export function explain(subject, change = null) {
  batch(() => {
    within.value = change;
    open("working");
    working.inspect(subject);
  });
}

/** A figure that opens its working. @param {string} subject @param {unknown} text @param {string} [label] */
export const explained = (subject, text, label) =>
  html`<button type="button" class="link" aria-label=${label} onClick=${() => explain(subject)}>${text}</button>`;
