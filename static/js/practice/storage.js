/** A student's work, kept in the browser with one record for each exercise, so that two tabs never overwrite each other. */
import { withStorage } from "#shell/theme";

const PREFIX = "belieflab.practice.";
const FORMAT = 1;

/** @param {PracticeWhich} which */
const keyOf = ({ kind, version, seed }) => `${PREFIX}${kind}.${version}.${seed}`;

/** @param {string} key @returns {PracticeAttempt | null} */
function read(key) {
  const record = withStorage(() => JSON.parse(localStorage.getItem(key) ?? "null"));
  return record?.format === FORMAT && record.parts ? record : null;
}

const keys = () => withStorage(() => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) ?? [];

/** @param {PracticeWhich} which */
export const attemptAt = (which) => read(keyOf(which));

/** Newest first. */
export const attempts = () =>
  keys()
    .flatMap((key) => read(key) ?? [])
    .sort((one, other) => other.saved - one.saved);

/** Whether the browser kept it. @param {Omit<PracticeAttempt, "saved">} attempt */
export const keep = (attempt) =>
  withStorage(() =>
    localStorage.setItem(keyOf(attempt), JSON.stringify({ ...attempt, format: FORMAT, saved: Date.now() })),
  ) !== null;

export function forgetAll() {
  for (const key of keys()) localStorage.removeItem(key);
}
