/** A question of independence: the verdict and its trails, or one variable's Markov blanket. */
import { h, html } from "ui";
import { classes, listed } from "#format";
import { asked, blanket, chosenTrail, pick, revise, verdict } from "#state/independence";
import { entry, nameOf, variableChoices, variables } from "#state/work";
import { Icon, Select } from "#widgets/controls";
import { Failure } from "#widgets/status";

export function Independence() {
  const { x, y } = asked.value;
  const problem = verdict.value?.problem ?? blanket.value?.problem;
  return html`
    <h2>Independence</h2>
    ${entry.value?.ask && html`<p class="try"><b>Try this.</b> ${entry.value.hint}</p>`}
    <p class="meaning">
      ${y ? "Click more variables to put them in the given set, and again to take them out." : `Click ${x ? "a second variable to test the pair" : "a variable to see its Markov blanket, then a second to test the pair"}.`}
    </p>
    <${Question} />
    <div role="status">${problem ? h(Failure, { problem }) : y ? h(Verdict, null) : h(Blanket, null)}</div>
    <${TrailList} />`;
}

function Question() {
  const { x, y, given } = asked.value;
  /** @param {string} label @param {string | null} value @param {(string | null)[]} taken @param {(name: string) => void} onChange */
  const choice = (label, value, taken, onChange) => {
    const choices = [{ value: "", label: taken.length > 1 ? "add…" : "choose…" }, ...variableChoices(taken)];
    return h(Select, { label, choices, value: value ?? "", onChange });
  };
  return html`
    <div class="question">
      Is ${choice("First variable", x, [y], (name) => revise({ x: name || null }))} independent of
      ${choice("Second variable", y, [x], (name) => revise({ y: name || null }))}
      ${
        y &&
        html`
        <span>given${!given.length && " nothing"}</span>
        ${given.map(
          (name) => html`
          <span class="chip"><span>${nameOf(name)}</span>
            <button type="button" aria-label="Take ${nameOf(name)} out" onClick=${() => pick(name)}>${h(Icon, { name: "close" })}</button>
          </span>`,
        )}
        ${choice("Add to the given set", null, [x, y, ...given], pick)}`
      }
    </div>`;
}

export function Verdict() {
  const [{ x, y, given }, found] = [asked.value, verdict.value?.found];
  if (!found || !x || !y) return null;
  const pair = `${nameOf(x)} and ${nameOf(y)}`;
  const condition = given.length ? ` given ${listed(given.map(nameOf))}` : "";
  const why = found.trails.length ? "Every trail between them is blocked" : "No trail joins them";
  return found.separated
    ? html`<p class="verdict blocked"><b>Yes: ${pair} are d-separated${condition}.</b> ${why}, so they are independent whatever the tables hold.</p>`
    : html`<p class="verdict open"><b>No: ${pair} are not d-separated${condition}.</b> An open trail joins them, so one can tell you about the other.</p>`;
}

/** 'A → D ← B'. @param {string[]} names */
const written = (names) =>
  names
    .map(
      (name, index) =>
        (index ? `${variables.value.get(name)?.parents.includes(names[index - 1]) ? "→" : "←"} ` : "") + nameOf(name),
    )
    .join(" ");

function TrailList() {
  const found = verdict.value?.found;
  if (!found?.trails.length) return null;
  return html`
    <h3>${found.complete ? "Every trail" : `${found.trails.length} of its trails`}</h3>
    <div class="trail-list">
      ${found.trails.map((trail, index) => {
        const choose = () => (chosenTrail.value = index);
        return html`
          <button type="button" class=${classes(trail.open ? "open" : "blocked")} aria-pressed=${index === chosenTrail.value}
            onClick=${choose} onPointerEnter=${choose} onFocus=${choose}>
            <span><b>${trail.open ? "Open" : "Blocked"}</b> ${written(trail.variables)}</span>
            <small>${trail.reason}</small>
          </button>`;
      })}
    </div>
    ${!found.complete && html`<p class="aside">There may be more trails than can be listed. The verdict covers them all.</p>`}`;
}

function Blanket() {
  const [{ x }, found] = [asked.value, blanket.value?.found];
  if (!x || !found) return null;
  const groups = { Parents: found.parents, Children: found.children, "Co-parents": found.co_parents };
  return html`
    <h3>Markov blanket of ${nameOf(x)}</h3>
    <p class="meaning">Given its parents, its children and its children's other parents, ${nameOf(x)} is independent of every other variable.</p>
    <dl class="how">
      ${Object.entries(groups).map(([group, names]) => html`<dt>${group}</dt><dd>${listed(names.map(nameOf), 30) || "none"}</dd>`)}
    </dl>`;
}
