/** Why Pearl's rules stall on a loop. */
import { html } from "ui";
import { listed } from "#format";
import { replay } from "#state/answer";
import { nameOf, network, variables } from "#state/work";

const MOST_LISTED = 8;

/** @param {{loop: string[]}} props */
export function WhyPearlStops({ loop }) {
  const at = (/** @type {number} */ index) => loop[(index + loop.length) % loop.length];
  const cutters = loop.filter((name, index) =>
    [at(index - 1), at(index + 1)].some((other) => variables.value.get(other)?.parents.includes(name)),
  );
  const unanswered = network.value.variables.filter(({ name }) => !Object.hasOwn(replay.value?.beliefs ?? {}, name));
  return html`
    <h2>Why Pearl stops</h2>
    <p class="meaning">A variable sends on an arc only once it has heard from all its other arcs. Round a loop, each waits for another:</p>
    <ul class="waits">
      ${loop
        .slice(0, MOST_LISTED)
        .map(
          (name, index) =>
            html`<li><b>${nameOf(name)}</b> cannot send to ${nameOf(at(index + 1))} until it hears from ${nameOf(at(index - 1))}.</li>`,
        )}
      ${loop.length > MOST_LISTED && html`<li>And so on, all the way round.</li>`}
    </ul>
    <p class="meaning">
      ${
        replay.value
          ? `A loop matters only to a variable that has it among its own or the evidence's ancestors. ${unanswered.length ? `So ${listed(unanswered.map(({ name }) => nameOf(name)))} can show no number, and the rest are exact.` : "None has, so every belief here is exact."}`
          : "This loop is among the evidence's ancestors, so it affects every variable, and none can show a number."
      }
    </p>
    <h3>The ways on</h3>
    <dl class="how">
      <dt>Observe</dt><dd>${listed(cutters.map(nameOf), 4, "or")}, which cuts this loop.</dd>
      <dt>Join tree</dt><dd>groups variables into cliques that form a tree.</dd>
      <dt>Cutset</dt><dd>conditioning assumes each state of such a variable in turn, and averages.</dd>
      <dt>Loopy BP</dt><dd>sends the messages anyway, again and again, for an approximate answer.</dd>
    </dl>`;
}
