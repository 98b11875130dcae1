/** The working of whichever number was clicked, and the way back through its inputs. */
import { batch, computed, h, html, signal } from "ui";
import { following } from "#page/following";
import { bringUp, inspecting } from "#state/view";
import { Icon } from "#widgets/controls";
import { WorkingSheet } from "#widgets/sheet";
import { Failure } from "#widgets/status";

/**
 * @param {string} route answers `{...question, subject, start}` with a working
 * @param {(subject: string) => object | null} question
 * @param {() => string | null | undefined} otherwise the subject while nothing is clicked, such as the player's frame's
 */
export function explainer(route, question, otherwise = () => null) {
  const trail = signal(/** @type {string[]} */ ([]));
  const page = signal({ subject: "", start: 0 });
  const subject = computed(() => trail.value.at(-1) ?? otherwise() ?? null);
  /** @type {import("#page/following").Following<Working>} */
  const reply = following(route, () => {
    const [asked, { start, subject: paged }] = [subject.value && question(subject.value), page.value];
    return asked ? { ...asked, subject: subject.value, start: paged === subject.value ? start : 0 } : null;
  });

  /** Null goes back to `otherwise`. @param {string | null} clicked */
  function inspect(clicked) {
    batch(() => {
      trail.value = clicked ? [clicked] : [];
      if (clicked) inspecting.value = true;
    });
    if (clicked) bringUp();
  }

  function Panel() {
    const working = reply.found.value;
    if (reply.problem.value) return h(Failure, { problem: reply.problem.value });
    if (!working) return null;
    const back = () => (trail.value = trail.value.slice(0, -1));
    return html`
      ${trail.value.length > 1 && html`<button type="button" class="link back" onClick=${back}>${h(Icon, { name: "back" })}Back</button>`}
      ${h(WorkingSheet, {
        working,
        stale: reply.stale,
        onFollow: (input) => (trail.value = [...(trail.value.length ? trail.value : [working.subject]), input]),
        onPage: (start) => (page.value = { subject: working.subject, start }),
      })}`;
  }

  return { subject, inspect, Panel };
}
