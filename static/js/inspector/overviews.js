/** An algorithm's run at a glance: a join tree's cliques, a cutset's runs, the best explanation, or an intervention. */
import { h, html } from "ui";
import { figure, fromLog, listed, percent, titleOf } from "#format";
import { cliques, setOf } from "#graph/tree-diagram";
import { frames, study } from "#player/clock";
import * as source from "#source/server";
import { answer, replay } from "#state/answer";
import { asking } from "#state/asking";
import { hovered, inspect, tab } from "#state/view";
import { nameOf, network, variables, work } from "#state/work";
import { useMore } from "#widgets/controls";
import { Failure } from "#widgets/status";

/** @typedef {{cells: import("preact").ComponentChildren[], about?: string, marked?: boolean}} Line */

/** @param {{title: string, columns: string[], lines: Line[]}} props */
export function Listing({ title, columns, lines }) {
  const { shown, button } = useMore(lines, 40);
  return html`
    <div class="scroller listing" role="group" tabindex="0" aria-label=${title} onPointerLeave=${() => (hovered.value = null)}>
      <table>
        <thead><tr>${columns.map((column) => html`<th scope="col">${column}</th>`)}</tr></thead>
        <tbody>
          ${shown.map(
            ({ cells, about = null, marked }) => html`
              <tr class=${marked ? "used finding" : undefined} onPointerEnter=${() => (hovered.value = about)}>
                ${cells.map((cell) => html`<td>${cell}</td>`)}
              </tr>`,
          )}
        </tbody>
      </table>
    </div>
    ${button}`;
}

/** @param {string} text @param {string} subject */
const toWorking = (text, subject) =>
  html`<button type="button" class="link" onClick=${() => inspect([subject], "working")}>${text}</button>`;

/** "P(C|A,B)", or for a Markov field "ψ(A–B)". @param {string} name */
function tableName(name) {
  if (network.value.factors) return `${name.includes("–") ? "ψ" : "φ"}(${name})`;
  const parents = work.value.do.has(name) ? [] : (variables.value.get(name)?.parents ?? []);
  return `P(${nameOf(name)}${parents.length ? `|${parents.map(nameOf).join(",")}` : ""})`;
}

export function Cliques() {
  const lines = cliques.value.map((clique) => ({
    about: `clique:${clique.id}`,
    cells: [
      toWorking(clique.label, `clique:${clique.id}`),
      setOf(clique, clique.r),
      setOf(clique, clique.s),
      toWorking((clique.tables ?? []).map(tableName).join(" ") || "1", `potential:${clique.id}`),
    ],
  }));
  return html`
    <h2>Cliques, in running-intersection order</h2>
    <p class="meaning">
      S is a clique's overlap with the cliques before it, and R is the rest. All of S lies in one earlier clique, its
      parent, so one message each way is enough.
    </p>
    ${h(Listing, { title: "Cliques", columns: ["Clique", "R", "S", "Initial potential"], lines })}`;
}

export function Runs() {
  const lines = frames.value.flatMap((frame, index) => {
    if (!frame.act?.title) return [];
    const weight = frames.value.find((each) => each.group === frame.group && each.subject?.startsWith("weight:"));
    const assumed = Object.entries(frame.act.given).map(([name, state]) => `${nameOf(name)} = ${state}`);
    const run = html`<button type="button" class="link" onClick=${() => study(index + 1)}>${frame.group}</button>`;
    return [
      {
        cells: [
          run,
          assumed.join(", "),
          toWorking(frame.kind === "skip" ? "0, skipped" : (weight?.label ?? ""), weight?.subject ?? ""),
        ],
      },
    ];
  });
  return html`
    <h2>One run for each case</h2>
    <p class="meaning">${frames.value[0]?.caption}</p>
    ${h(Listing, { title: "Runs", columns: ["Run", "Assuming", "Weight"], lines })}
    <p class="meaning">${frames.value.at(-1)?.caption} Click a variable's name to see its mixture.</p>`;
}

export function Explanation() {
  const { assignment, beliefs, log_probability: log = 0 } = replay.value ?? {};
  if (!assignment || !beliefs) return null;
  const lines = network.value.variables.map((variable) => {
    const [belief, best] = [beliefs[variable.name], assignment[variable.name]];
    const mode = variable.states.reduce((top, state) => (belief[state] > belief[top] + 1e-12 ? state : top), best);
    const cells = [titleOf(variable), html`<b>${best}</b>`, `${mode} (${percent(belief[mode])})`];
    return { cells, marked: mode !== best, about: `belief:${variable.name}` };
  });
  const differing = lines.filter(({ marked }) => marked).map(({ cells }) => String(cells[0]));
  return html`
    <h2>The most probable explanation</h2>
    <p class="meaning">
      The likeliest state of all the variables together, found by messages that take a maximum where others take a sum.
      Together with the evidence its probability is ${toWorking(figure(fromLog(log)), "assignment")}${!network.value.factors && `, so given the evidence it is ${percent(Math.exp(log - (replay.value?.log_evidence ?? 0)))}`}.
      The cards outline it, over bars that are the ordinary beliefs.
    </p>
    <p class="meaning">
      ${
        differing.length
          ? html`<b>It differs from the likeliest single state for ${listed(differing)}.</b> A state can be likeliest alone because many explanations share it, though none of them is the best.`
          : "Here it agrees with each variable's likeliest state alone. That is not always so."
      }
    </p>
    ${h(Listing, { title: "Explanation", columns: ["Variable", "Together", "Likeliest alone"], lines })}`;
}

/** The beliefs had the same states been observed. */
const ifSeen = asking((signal) => {
  const question = answer.value?.question;
  if (tab.value !== "intervention" || !question?.do.size) return null;
  const evidence = new Map([...question.evidence, ...question.do]);
  return source.beliefs({ ...question, evidence, do: new Map(), algorithm: "auto", options: {} }, signal);
});

export function Intervention() {
  const [done, seen, problem] = [replay.value?.beliefs, ifSeen.value?.found?.beliefs, ifSeen.value?.problem];
  const what = listed([...work.value.do].map(([name, state]) => `${nameOf(name)} = ${state}`));
  const lines = network.value.variables
    .filter(({ name }) => !work.value.do.has(name))
    .flatMap(({ name, states }) =>
      states.slice(0, states.length === 2 ? 1 : undefined).map((state) => {
        const pair = [done, seen].map((beliefs) => beliefs?.[name]?.[state]);
        const cells = [`${nameOf(name)} = ${state}`, ...pair.map((p) => (p === undefined ? "–" : percent(p)))];
        return { cells, about: `belief:${name}`, marked: Math.abs((pair[0] ?? NaN) - (pair[1] ?? NaN)) > 1e-9 };
      }),
    );
  return html`
    <h2>Doing is not seeing</h2>
    <p class="meaning">
      Seeing ${what} is a clue to its causes. Making it so is not: the arcs into it are cut, and only its effects
      follow. The shaded rows differ.
    </p>
    ${problem && h(Failure, { problem })}
    ${h(Listing, { title: "Doing and seeing", columns: ["Belief", "If done", "If seen"], lines })}`;
}
