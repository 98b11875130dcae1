/** The page's place is its query, so every view is an ordinary link. */

export const query = new URLSearchParams(location.search);

/** This page with another query, still in its frame and theme if it has them. @param {Record<string, unknown>} fields */
export function address(fields = {}) {
  const kept = [...query].filter(([name]) => ["page", "theme"].includes(name));
  const search = new URLSearchParams([...kept, ...Object.entries(fields).map(([name, its]) => [name, String(its)])]);
  return `${location.pathname.split("/").at(-1)}${search.size ? "?" : ""}${search}`;
}

export const freshSeed = () => 1 + Math.floor(Math.random() * 999_999);
