/** Every kind of exercise by topic, with the student's progress. */
import { html, useSignal } from "ui";
import { address } from "#page/address";
import { attempts, forgetAll } from "#practice/storage";

/** @param {PracticeAttempt[]} tried */
function progressOf(tried) {
  const full = tried.filter(({ score, outOf }) => score === outOf).length;
  const [last] = tried;
  return html`
    <span class="standing">
      ${full > 0 && html`<span class="badge exact">Full marks ${full === 1 ? "once" : `${full} times`}</span>`}
      ${last && last.score < last.outOf && html`<span class="badge">${last.finished ? "Last time" : "So far"} ${last.score} of ${last.outOf}</span>`}
    </span>`;
}

/** @param {PracticeKind[]} kinds */
export const byTopic = (kinds) => [...Map.groupBy(kinds, ({ topic }) => topic)];

/** @param {{kinds: PracticeKind[]}} props */
export function Topics({ kinds }) {
  const tried = useSignal(attempts());
  const forget = () => {
    if (!confirm("Forget all your answers and marks in this browser?")) return;
    forgetAll();
    tried.value = [];
  };
  return html`
    <div class="document contents">
      <header>
        <div>
          <h1>Practice</h1>
          <p class="meaning">Questions to work by hand, with new numbers each time. A step that follows from an earlier slip
            still earns its marks. Type numbers as you like: <kbd>0.25</kbd> <kbd>0,25</kbd> <kbd>1/4</kbd> <kbd>25%</kbd></p>
        </div>
        <a class="button" href=${address({ view: "sheets" })}>Make problem sheets</a>
      </header>
      ${byTopic(kinds).map(
        ([topic, some]) => html`
          <h2>${topic}</h2>
          <div class="gallery">
            ${some.map(
              ({ kind, title, summary }) => html`
                <a class="tile" href=${address({ kind })}>
                  <b>${title}</b><span>${summary}</span>${progressOf(tried.value.filter((each) => each.kind === kind))}
                </a>`,
            )}
          </div>`,
      )}
      ${tried.value.length > 0 && html`<p class="aside">Your progress is kept in this browser only. <button type="button" class="link" onClick=${forget}>Forget it</button></p>`}
    </div>`;
}
