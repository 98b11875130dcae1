/** Light or dark: the system's choice, until the student or `?theme=` makes another. */
import { setup } from "#lecture/setup";

const KEY = "belieflab.theme";
const root = document.documentElement;

/** Storage throws in a sandboxed frame, and a theme is not worth an error. @template T @param {() => T} use */
export function withStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

export function restoreTheme() {
  const theme = setup.value.theme ?? withStorage(() => localStorage.getItem(KEY));
  if (theme === "light" || theme === "dark") root.dataset.theme = theme;
}

export function switchTheme() {
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  const theme = dark ? "light" : "dark";
  root.dataset.theme = theme;
  withStorage(() => localStorage.setItem(KEY, theme));
}
