/** Every algorithm that applies, on the current network and evidence. */
import { computed, h, html } from "ui";
import { classes, figure, percent, titleOf } from "#format";
import { selected } from "#graph/focus";
import { Listing } from "#inspector/overviews";
import * as source from "#source/server";
import { asking } from "#state/asking";
import { ALGORITHMS, chooseAlgorithm } from "#state/tools";
import { inspecting, tab } from "#state/view";
import { evidence, network, work } from "#state/work";
import { useMore } from "#widgets/controls";
import { Failure } from "#widgets/status";

const interventions = computed(() => work.value.do);

const comparison = asking((signal) => {
  const wanted = tab.value === "compare" && inspecting.value && network.value.variables.length;
  return wanted ? source.compare({ ...work.peek(), evidence: evidence.value, do: interventions.value }, signal) : null;
});

export function Compare() {
  const { found, problem } = comparison.value ?? {};
  return html`
    <h2>Every algorithm, on this evidence</h2>
    ${problem ? h(Failure, { problem }) : found ? h(Results, { contenders: found }) : html`<p class="meaning" role="status">Running them all…</p>`}`;
}

/** @param {{contenders: Contender[]}} props */
function Results({ contenders }) {
  const answered = contenders.filter(({ beliefs }) => beliefs);
  const exact = contenders.find(({ status }) => status === "exact")?.beliefs;
  const lines = answered.map(({ algorithm, status, warning, error, messages, seconds }) => ({
    marked: Boolean(warning),
    cells: [
      html`<button type="button" class="link" onClick=${() => chooseAlgorithm(algorithm)}>${ALGORITHMS[algorithm]}</button>`,
      status === "exact" ? "exact" : error === null ? "not known" : figure({ value: error }, 2),
      messages ? messages.toLocaleString("en") : "–",
      `${figure({ value: 1000 * (seconds ?? 0) }, 2)} ms`,
    ],
  }));
  const free = network.value.variables.filter(({ name }) => typeof evidence.value.get(name) !== "string");
  const { shown, button } = useMore(
    free.toSorted((a, b) => Number(b.name === selected.value) - Number(a.name === selected.value)),
    8,
  );
  const rows = answered.filter((each) => each.status !== "exact" || each.beliefs === exact);
  return html`
    ${h(Listing, { title: "Algorithms", columns: ["With its defaults", "Largest error", "Messages", "Time"], lines })}
    ${contenders.map(({ algorithm, beliefs, reason, warning }) => (!beliefs || warning) && html`<p class="aside"><b>${ALGORITHMS[algorithm]}.</b> ${warning ?? reason}</p>`)}
    <h3>Beliefs <span>${exact ? "(the tick is the exact value)" : "(no exact answer could be computed)"}</span></h3>
    ${shown.flatMap((variable) => variable.states.slice(0, variable.states.length === 2 ? 1 : 8).map((state) => bars(variable, state, rows, exact?.[variable.name][state])))}
    ${button}`;
}

/** @param {Variable} variable @param {string} state @param {Contender[]} rows @param {number | undefined} exact */
const bars = (variable, state, rows, exact) => html`
  <div class="side-by-side" role="group" aria-label="${titleOf(variable)} = ${state}">
    <b>${titleOf(variable)} = ${state}</b>
    ${rows.map(({ algorithm, status, beliefs }) => {
      const p = beliefs?.[variable.name][state] ?? 0;
      return html`
        <span class="who">${status === "exact" ? "Exact" : ALGORITHMS[algorithm]}</span>
        <span class=${classes("gauge", status)}><i style="width:${100 * p}%" />${exact !== undefined && html`<i class="mark" style="left:${100 * exact}%" />`}</span>
        <span>${percent(p)}</span>`;
    })}
  </div>`;
