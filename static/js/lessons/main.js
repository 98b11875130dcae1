/** The lessons page: the contents, or with `?lesson=ID` one lesson. */
import { h, html } from "ui";
import { loadFormulas } from "#inspector/formula";
import { Contents } from "#lessons/contents";
import { Lesson } from "#lessons/lesson";
import { address, query } from "#page/address";
import { whenLoaded } from "#page/loading";
import { mount } from "#page/mount";
import { ask } from "#source/http";

const id = query.get("lesson");

async function chosenView() {
  /** @type {[LessonEntry[], LessonData | null, unknown]} The text would jump if its formulas came after it. */
  const [entries, lesson] = await Promise.all([
    ask("lessons"),
    id && ask(`lessons/${encodeURIComponent(id)}`),
    id && loadFormulas(),
  ]);
  if (!id || !lesson) return () => h(Contents, { entries });
  return () => h(Lesson, { id, lesson, next: entries[entries.findIndex((entry) => entry.id === id) + 1] });
}

mount(whenLoaded(chosenView(), html`<a class="button" href=${address()}>All lessons</a>`));
