/** The middle of the toolbar: what kind of answer this is, and the evidence. Each says as much as there is room for. */

import { computed, h, html, signal, useLayoutEffect, useRef } from "ui";
import { classes, figure, listed } from "#format";
import { widthOf } from "#graph/text";
import { remSize } from "#graph/viewport";
import { isClickable, setup } from "#lecture/setup";
import { late, problem, replay } from "#state/answer";
import { inHand } from "#state/tools";
import { evidence, nameOf, network, setFinding, setIntervention, work } from "#state/work";
import { Icon } from "#widgets/controls";
import { counted } from "#widgets/numbers";

/** Widths are in rem. These are what toolbar.css puts round a text, with the gap after it. */
const AROUND = { badge: 3.3, chip: 3.15, more: 2.1 };
const room = signal(Infinity);

/** @param {string} text @param {keyof typeof AROUND} look */
const spanOf = (text, look) => widthOf(text, 14.4, 600) / 16 + AROUND[look];

/** @typedef {{name: string, text: string, soft?: boolean, retract: () => unknown}} Chip */

/** @type {import("@preact/signals").ReadonlySignal<Chip[]>} */
const chips = computed(() => [
  ...[...work.value.do].map(([name, state]) => ({
    name,
    text: `do(${nameOf(name)} = ${state})`,
    retract: () => setIntervention(name, null),
  })),
  ...[...evidence.value].map(([name, finding]) => ({
    name,
    text:
      nameOf(name) +
      (Array.isArray(finding) ? `: ${finding.map((value) => figure({ value })).join(", ")}` : ` = ${finding}`),
    soft: Array.isArray(finding),
    retract: () => setFinding(name, null),
  })),
]);

/** @param {Chip[]} some */
const spanOfAll = (some) => some.reduce((sum, { text }) => sum + spanOf(text, "chip"), 0);

/** How many of the oldest findings must be folded away to leave the rest whole. @param {number} space */
function folded(space) {
  const spans = chips.value.map(({ text }) => spanOf(text, "chip"));
  let [count, needed] = [0, spanOfAll(chips.value)];
  if (needed > space) needed += spanOf(`+${spans.length}`, "more");
  for (; needed > space && count < spans.length; count++) needed -= spans[count];
  return count;
}

/** @type {Record<string, string>} */
const BRIEFLY = { pearl: "Pearl", jointree: "join tree", mpe: "max-product", loopy: "approximate", gbp: "approximate" };

/** The status with its reason, with only the method, and alone. @param {Replay} replay */
function wordings({ status, reason, algorithm }) {
  const word = status[0].toUpperCase() + status.slice(1);
  return [
    `${word}: ${reason}`,
    `${word}: ${BRIEFLY[algorithm] ?? algorithm}`,
    status === "converged" ? "Approximate" : word,
  ];
}

/** Findings need the room more than the reason does. @param {number} wanted the room that they or the prompt would take */
function badge(wanted) {
  const now = replay.value;
  if (inHand.value === "independence") return null;
  if (!now) return problem.value && network.value.variables.length ? { text: "No answer", look: "refused" } : null;
  const [full, brief, bare] = wordings(now);
  const fits = (/** @type {string} */ text, /** @type {number} */ beside) =>
    spanOf(text, "badge") + beside <= room.value;
  const text = fits(full, wanted) ? full : fits(brief, Math.min(wanted, 22)) ? brief : bare;
  return { text, title: full, look: classes(now.status, now.warning && "warned", late.value && "stale") };
}

/** @type {Record<string, string>} */
const PURPOSES = { observe: "to observe it", intervene: "to make it so" };

function prompt() {
  const [purpose, { clickable }] = [PURPOSES[inHand.value], setup.value];
  if (!purpose || clickable?.length === 0 || chips.value.length) return "";
  const some = clickable && clickable.length < network.value.variables.length;
  return some ? `Click a state of ${listed(clickable.map(nameOf), 3, "or")}.` : `Click a state ${purpose}.`;
}

export function Summary() {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const resized = new ResizeObserver(([{ contentRect }]) => (room.value = contentRect.width / remSize()));
    if (box.current) resized.observe(box.current);
    return () => resized.disconnect();
  }, []);
  const [all, words] = [chips.value, prompt()];
  const shown = badge(words ? spanOf(words, "more") : spanOfAll(all));
  const hidden = folded(room.value - (shown ? spanOf(shown.text, "badge") : 0));
  return html`
    <div class="summary-row" ref=${box}>
      ${shown && html`<span class="badge ${shown.look}" title=${shown.title}>${replay.value?.status === "exact" && h(Icon, { name: "check" })}${shown.text}</span>`}
      <ul class="chips" aria-label="Evidence">
        ${hidden > 0 && more(all.slice(0, hidden))}
        ${all.slice(hidden).map(chip)}
        ${words && html`<li class="prompt">${words}</li>`}
      </ul>
    </div>`;
}

/** @param {Chip} chip */
const atFault = ({ name }) => problem.value?.variables.includes(name);

/** @param {Chip} each */
const chip = (each) => html`
  <li key=${each.name} class=${classes("chip", each.soft && "soft", atFault(each) && "at-fault")}>
    <span>${each.text}</span>
    ${isClickable(each.name) && html`<button type="button" aria-label="Retract ${nameOf(each.name)}" onClick=${each.retract}>${h(Icon, { name: "close" })}</button>`}
  </li>`;

/** @param {Chip[]} older */
function more(older) {
  const count = counted(older.length, "finding");
  return html`
    <li>
      <button type="button" class=${classes("chip folded", older.some(atFault) && "at-fault")} popovertarget="older-findings"
        title="Show ${count}">${older.length < chips.value.length ? `+${older.length}` : count}</button>
      <ul id="older-findings" popover="auto">${older.map(chip)}</ul>
    </li>`;
}
