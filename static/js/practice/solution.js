/** One part's solution: the answer, the engine's working, and the way into the player. */
import { h, html, useMemo, useSignal } from "ui";
import { classes } from "#format";
import { exploreLink } from "#page/explore-link";
import { following } from "#page/following";
import { maths, paragraphs } from "#practice/givens";
import { Icon } from "#widgets/controls";
import { WorkingSheet } from "#widgets/sheet";
import { Failure } from "#widgets/status";

/** @param {PracticeReplay} replay */
function playerLink({ network, evidence, algorithm, options, subject, step, ask }) {
  const view = ask ? { tool: "independence", ask } : { whole: true, step, pinned: step === null ? subject : null };
  return exploreLink(network, { evidence, algorithm, options: algorithm === "pearl" ? {} : options, ...view });
}

/** @param {{which: PracticeWhich, answers: object, part: string}} props */
export function Solution({ which, answers, part }) {
  const trail = useSignal(/** @type {string[]} */ ([]));
  /** @type {import("#page/following").Following<PracticeSolution>} */
  const solution = useMemo(() => following("practice/solution", () => ({ ...which, part, answers })), []);
  /** @type {import("#page/following").Following<Working>} */
  const followed = useMemo(() => following("working", earlier), []);

  function earlier() {
    const [replay, subject] = [solution.found.value?.replay, trail.value.at(-1)];
    if (!replay || !subject) return null;
    const { network, evidence, algorithm, options } = replay;
    return { network, evidence, algorithm, options, subject };
  }

  const problem = solution.problem.value ?? followed.problem.value;
  if (!solution.found.value) return problem ? h(Failure, { problem }) : html`<p class="aside">Working it out…</p>`;
  const { answer, yours, text, workings, replay } = solution.found.value;
  const onFollow = (/** @type {string} */ subject) => (trail.value = replay ? [...trail.value, subject] : []);
  return html`
    <div class=${classes("solution panel", !replay && "unlinked")}>
      ${yours && html`<p><b>Answer, after your own choices:</b> ${maths(yours)}</p>`}
      <p><b>${yours ? "In the solution below" : "Answer"}:</b> ${maths(answer)}</p>
      ${paragraphs(text)}
      ${trail.value.length > 0 && html`<button type="button" class="link" onClick=${() => (trail.value = trail.value.slice(0, -1))}>Back to the later step</button>`}
      ${problem && h(Failure, { problem })}
      ${(followed.found.value ? [followed.found.value] : workings).map((working) => h(WorkingSheet, { working, onFollow, options: false }))}
      ${replay && html`<a class="button" target="_blank" href=${playerLink(replay)}>Open in Explore ${h(Icon, { name: "away" })}</a>`}
    </div>`;
}
