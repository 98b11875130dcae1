/** An instructor's sheets: the choices, which are kept in the address, beside the pages that they make. */
import { effect, h, html, signal } from "ui";
import { classes } from "#format";
import { address, query } from "#page/address";
import { following } from "#page/following";
import { Printout } from "#practice/printout";
import { freshSeed } from "#practice/seed";
import { byTopic } from "#practice/topics";
import { postForFile } from "#source/http";
import { Icon, Segmented } from "#widgets/controls";
import { download } from "#widgets/download";
import { complain, Status } from "#widgets/status";

const CONTENTS = [
  { value: "both", label: "Both" },
  { value: "questions", label: "Questions" },
  { value: "keys", label: "Keys" },
];

/** @param {PracticeKind[]} kinds */
export function sheetsView(kinds) {
  const choices = signal({
    kinds: (query.get("kinds") ?? "posterior,independence,cliques").split(",").filter(Boolean),
    variants: Number(query.get("variants") ?? 2),
    seed: Number(query.get("seed") ?? freshSeed()),
    title: query.get("title") ?? "Problem sheet",
    content: query.get("content") ?? "both",
    working: query.get("working") === "true",
  });
  const set = (/** @type {Partial<typeof choices.value>} */ changes) =>
    (choices.value = { ...choices.value, ...changes });
  effect(() => history.replaceState(null, "", address({ view: "sheets", ...choices.value })));
  /** @type {import("#page/following").Following<PracticeSheet>} */
  const sheet = following("practice/sheet", () => choices.value);

  /** @param {string} format @param {string} name */
  const save = (format, name) =>
    postForFile(`practice/sheet?format=${format}`, choices.value).then(({ file }) => download(file, name), complain);
  /** @param {string} label @param {"title" | "variants" | "seed"} name @param {object} input */
  const field = (label, name, input) => html`
    <label>${label}<input ...${input} value=${choices.value[name]}
      onChange=${(/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget: box }) => box.reportValidity() && set({ [name]: box.type === "number" ? box.valueAsNumber : box.value })} /></label>`;
  /** @param {PracticeKind} kind */
  const tick = ({ kind, title }) => {
    const chosen = choices.value.kinds;
    const toggle = () =>
      set({ kinds: chosen.includes(kind) ? chosen.filter((each) => each !== kind) : [...chosen, kind] });
    return html`<label><input type="checkbox" checked=${chosen.includes(kind)} onChange=${toggle} />${title}</label>`;
  };
  const Pages = () => sheet.found.value && h(Printout, { sheet: sheet.found.value });

  return () => html`
    <div class="practice-bar">
      <a class="button square" href=${address()} aria-label="All topics" title="All topics">${h(Icon, { name: "back" })}</a>
      <h1>Problem sheets</h1>
      <button type="button" class="button" onClick=${() => save("latex", "sheet.tex")}>${h(Icon, { name: "download" })}LaTeX</button>
      <button type="button" class="button primary" disabled=${sheet.stale.value} onClick=${() => print()}>Print</button>
    </div>
    ${h(Status, { of: sheet })}
    <div class="exercise sheets">
      <section aria-label="Choices">
        <div class="settings">
          ${field("Title", "title", { type: "text", maxlength: 200 })}
          ${field("Variants", "variants", { type: "number", min: 1, required: true })}
          ${field("First seed", "seed", { type: "number", min: 0, required: true })}
        </div>
        ${h(Segmented, { label: "What to print", choices: CONTENTS, value: choices.value.content, onChange: (content) => set({ content }) })}
        <label><input type="checkbox" checked=${choices.value.working} onChange=${() => set({ working: !choices.value.working })} />Show the working in the keys</label>
        <p class="aside">Questions come in the order that you tick them.</p>
        ${byTopic(kinds).map(([topic, some]) => html`<fieldset><legend>${topic}</legend>${some.map(tick)}</fieldset>`)}
      </section>
      <section aria-label="The sheets" tabindex="0" class=${classes(sheet.stale.value && "stale")}>${h(Pages, {})}</section>
    </div>`;
}
