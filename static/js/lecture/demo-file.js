/** The button that writes a demo as one file. */
import { html, useEffect, useSignal } from "ui";
import { writeSetup } from "#lecture/setup";
import { position, script } from "#player/clock";
import { asDrawn, saveAs } from "#shell/files";
import { button } from "#shell/strip";
import * as source from "#source/server";
import { replay } from "#state/answer";
import { style } from "#state/view";
import { work } from "#state/work";

/** A file opens on the whole run, so the player's step carries over only from that. @param {LectureSetup} how */
function requestFor(how) {
  const step = how.step ?? (script.value === replay.value?.run && !how.autoplay ? position.value : null);
  const query = new URLSearchParams();
  writeSetup(query, { ...how, step, clickable: null });
  const clickable = how.clickable?.filter((name) => !work.value.do.has(name)) ?? null;
  return { ...style.value, clickable, embed: String(query) };
}

/** @param {{how: LectureSetup}} props */
export function DemoFile({ how }) {
  const job = useSignal(/** @type {{request: AbortController, share: number} | null} */ (null));
  const outcome = useSignal({ text: "", bad: false });
  const cancel = () => job.value?.request.abort();
  useEffect(() => {
    outcome.value = { text: "", bad: false };
    return cancel;
  }, [how]);

  async function write() {
    const request = new AbortController();
    const asked = work.value.arrangement ? { ...work.value, example: null, network: asDrawn() } : work.value;
    [job.value, outcome.value] = [
      { request, share: 0 },
      { text: "", bad: false },
    ];
    try {
      const page = await source.demo(
        asked,
        requestFor(how),
        request.signal,
        ({ share }) => (job.value = { request, share }),
      );
      const file = new Blob([page], { type: "text/html" });
      saveAs(file, "html");
      outcome.value = { text: `Saved: ${(file.size / 1e6).toFixed(1)} MB.`, bad: false };
    } catch (error) {
      if (!(error instanceof source.Problem)) throw error;
      if (!request.signal.aborted) outcome.value = { text: error.message, bad: true };
    }
    job.value = null;
  }

  return html`
    <div class="field">
      <h3>Offline file</h3>
      <p class="aside">One HTML file, still clickable with no server or network.</p>
      <div class="demo-progress">
        ${job.value ? button("Cancel", cancel) : button("Download the file", write)}
        ${job.value && html`<progress aria-label="Writing the file" value=${job.value.share} />`}
      </div>
      <p role="alert" class=${outcome.value.bad ? "refused" : "aside"}>${outcome.value.text}</p>
    </div>`;
}
