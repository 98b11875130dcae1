/** The lessons page: the contents, or with `?lesson=ID` one lesson. */
import { h, html } from "ui";
import { loadFormulas } from "#inspector/formula";
import { Contents } from "#lessons/contents";
import { Lesson } from "#lessons/lesson";
import { mount } from "#page/mount";
import { ask, Problem } from "#source/http";

const id = new URLSearchParams(location.search).get("lesson");

async function page() {
  try {
    if (!id) return h(Contents, { entries: await ask("lessons") });
    /** @type {[LessonEntry[], LessonData, unknown]} The text would jump if its formulas came after it. */
    const [entries, lesson] = await Promise.all([
      ask("lessons"),
      ask(`lessons/${encodeURIComponent(id)}`),
      loadFormulas(),
    ]);
    return h(Lesson, { id, lesson, next: entries[entries.findIndex((entry) => entry.id === id) + 1] });
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return html`
      <div class="document">
        <h1>${error.code === "invalid_lesson" ? "This lesson has a mistake" : "This cannot be opened"}</h1>
        <p class="mistake" role="alert">${error.message}</p>
        <p><a class="button" href="lessons">All lessons</a></p>
      </div>`;
  }
}

const content = await page();
mount(() => content);
