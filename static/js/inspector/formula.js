/** LaTeX on the page. KaTeX is large, so it loads after the first picture. */
import { html, signal } from "ui";
import { refuse } from "#state/view";

const MOST_KEPT = 2000;

const katex = signal(/** @type {typeof import("tex") | null} */ (null));
/** @type {Map<string, string>} */
const kept = new Map();

const OPTIONS = {
  throwOnError: false,
  strict: /** @type {const} */ ("ignore"),
  maxExpand: 20_000,
  trust: (/** @type {{command: string}} */ { command }) => command === "\\htmlData",
};

export async function loadFormulas() {
  katex.value = await import("tex").catch(() => null);
  if (!katex.value) refuse("The formulas could not be loaded. Reload the page to see them.");
}

/** The engine escapes all users' text, and KaTeX escapes whatever it prints. @param {string} tex */
function markup(tex) {
  if (!katex.value) return "";
  if (kept.size > MOST_KEPT) kept.clear();
  const macros = { "\\term": "\\htmlData{term=#1,input=#2}{#3}" };
  if (!kept.has(tex)) kept.set(tex, katex.value.renderToString(tex, { ...OPTIONS, macros }));
  return kept.get(tex);
}

/** @param {{tex: string}} props */
export const Formula = ({ tex }) => html`<span class="formula" dangerouslySetInnerHTML=${{ __html: markup(tex) }} />`;
