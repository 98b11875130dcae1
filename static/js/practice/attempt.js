/** A student's work on one exercise. Each check marks all the checked parts, since one may follow from another. */
import { computed, effect, signal } from "ui";
import { following } from "#page/following";
import { untouched } from "#practice/fields";
import { attemptAt, keep } from "#practice/storage";

/** @param {PracticePart} part @returns {PracticeWork} */
const fresh = ({ form }) => ({ typed: untouched(form), checked: null, hints: 0, open: false, peeked: false });

/** @param {PracticeWhich} which @param {PracticePart[]} parts */
export function attempt(which, parts) {
  const works = signal(attemptAt(which)?.parts ?? {});
  const workOn = (/** @type {PracticePart} */ part) => works.value[part.id] ?? fresh(part);
  const answers = computed(() =>
    Object.fromEntries(parts.map((part) => [part.id, workOn(part).checked]).filter(([, checked]) => checked)),
  );
  /** @type {import("#page/following").Following<Record<string, PracticeMark>>} */
  const marking = following("practice/mark", () =>
    Object.keys(answers.value).length ? { ...which, answers: answers.value } : null,
  );
  const marked = signal(answers.value);
  effect(() => {
    if (!marking.stale.value) marked.value = answers.value;
  });

  /** A mark shows only beside the answer that earned it. @param {PracticePart} part */
  function markOf(part) {
    const unchanged = JSON.stringify(marked.value[part.id]) === JSON.stringify(workOn(part).typed);
    return unchanged ? marking.found.value?.[part.id] : undefined;
  }

  const standing = computed(() => ({
    score: parts.reduce((sum, part) => sum + (workOn(part).peeked ? 0 : (markOf(part)?.marks ?? 0)), 0),
    outOf: parts.reduce((sum, { marks }) => sum + marks, 0),
    finished: parts.every((part) => workOn(part).peeked || markOf(part)?.marks),
  }));
  const kept = signal(true);
  effect(() => {
    const { score, outOf, finished } = (marking.stale.value && attemptAt(which)) || standing.value;
    if (Object.keys(works.value).length) kept.value = keep({ ...which, parts: works.value, score, outOf, finished });
  });

  /** @param {PracticePart} part @param {Partial<PracticeWork>} changes */
  const change = (part, changes) => (works.value = { ...works.value, [part.id]: { ...workOn(part), ...changes } });
  const clear = () => (works.value = Object.fromEntries(parts.map((part) => [part.id, fresh(part)])));
  return { answers, workOn, markOf, standing, kept, marking, change, clear };
}
