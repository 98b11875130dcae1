/** What the inspector says while nothing is being inspected. */

import { html } from "ui";
import { hurried } from "#player/clock";
import { onward } from "#shell/onward";
import { withStorage } from "#shell/theme";
import { replay } from "#state/answer";
import { embedded } from "#state/view";
import { network, entry as opened } from "#state/work";

/** The lessons page keeps its finished steps under this key. */
const invitation = () =>
  withStorage(() => JSON.parse(localStorage.getItem("belieflab.lessons") ?? "{}").done?.length)
    ? html`<a href="lessons">Continue the lessons</a>, or <a href="practice">practise</a>.`
    : html`New to this? <a href="lessons?lesson=bayes-rule">Take the first lesson</a>, on Bayes' rule.`;

export function Welcome() {
  const entry = opened.value;
  return html`
    <h2>${network.value.name}</h2>
    ${entry && html`<p class="try"><b>Try this.</b> ${entry.hint}</p>`}
    ${hurried.value && html`<p class="meaning">Pause, or click any step, to see its working here.</p>`}
    ${!embedded && html`<p class="meaning">${invitation()}</p>`}
    <h3>How to explore</h3>
    <dl class="how">
      <dt>Click a state</dt><dd>to observe it, and again to retract.</dd>
      <dt>Click a message</dt><dd>for the arithmetic that produced it.</dd>
      <dt>Click a name</dt><dd>to see why that belief is what it is.</dd>
      ${!embedded && html`<dt>Change Observe</dt><dd>to Edit, in the row above, to make this network your own.</dd>`}
    </dl>
    <h3>The two messages</h3>
    <dl class="kinds">
      <dt class="pi">π</dt><dd>travels from a parent to its child: what the causes predict.</dd>
      <dt class="lambda">λ</dt><dd>travels back from a child to its parent: how well each state explains the effects.</dd>
    </dl>
    <div class="options onward">
      ${replay.value?.loops !== "none" && onward("simplify", "Make it singly connected")}${onward("data", "Sample it, or learn it from data")}
    </div>
    <div class="keys">
      <h3>Keys</h3>
      <p class="aside">
        <kbd>Space</kbd> plays and pauses. <kbd>Left</kbd> and <kbd>Right</kbd> step. <kbd>+</kbd> and <kbd>-</kbd> zoom.
        ${" "}<kbd>Ctrl</kbd> <kbd>Z</kbd> undoes. <kbd>Shift</kbd> with an arrow key moves the focused card.
      </p>
    </div>
    ${entry?.credit && html`<p class="aside">${entry.credit}.</p>`}`;
}
