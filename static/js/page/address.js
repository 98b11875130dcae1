/** The place in Lessons or Practice is the query, so every view is an ordinary link. */

export const query = new URLSearchParams(location.search);

/** This page with another query, still in its frame and theme if it has them. @param {Record<string, unknown>} fields */
export function address(fields = {}) {
  const kept = [...query].filter(([name]) => ["page", "theme"].includes(name));
  const search = new URLSearchParams([...kept, ...Object.entries(fields).map(([name, its]) => [name, String(its)])]);
  return `${location.pathname.split("/").at(-1)}${search.size ? "?" : ""}${search}`;
}

/** The same place on another page, such as `embed?page=practice`. @param {string} page */
export function linkHere(page) {
  const link = new URL(page, location.href);
  for (const [name, value] of new URLSearchParams(location.search)) link.searchParams.set(name, value);
  return link.href;
}
