/** Requests to the server. */

/** A refusal by the server, or a failure to reach it. */
export class Problem extends Error {
  /** @param {string} message @param {string} code @param {string[]} variables */
  constructor(message, code = "failed", variables = []) {
    super(message);
    this.code = code;
    this.variables = variables;
  }
}

const PATIENCE = 60_000;
const MOST_TRIES = 8;

/** @returns {never} */
function unreachable() {
  throw new Problem("The server cannot be reached.", "unreachable");
}

/** A class that was turned away together should not come back together. @param {Response} busy */
function turnAfter(busy) {
  const seconds = Math.min(Number(busy.headers.get("Retry-After")) || 1, 10);
  return new Promise((resolve) => setTimeout(resolve, seconds * 1000 * (1 + Math.random() / 2)));
}

/** A busy server is asked again when it says. @param {string} route @param {RequestInit} request @returns {Promise<Response>} */
export async function send(route, request = {}, tries = MOST_TRIES) {
  const signal = AbortSignal.any([AbortSignal.timeout(PATIENCE), ...(request.signal ? [request.signal] : [])]);
  const response = await fetch(`api/v1/${route}`, { ...request, signal }).catch(unreachable);
  if (response.ok) return response;
  if (response.status === 503 && tries > 1) return turnAfter(response).then(() => send(route, request, tries - 1));
  const body = await response.json().catch(() => null);
  if (response.status < 500 && body?.detail) throw new Problem(body.detail, body.code, body.variables);
  throw new Problem(body?.detail ?? `The server could not answer (status ${response.status}).`, "unreachable");
}

/** @param {string} route @param {RequestInit} [request] */
export const ask = async (route, request) => (await send(route, request)).json().catch(unreachable);

/** @param {object} body */
const posting = (body, accept = "*/*") => ({
  method: "POST",
  headers: { "Content-Type": "application/json", Accept: accept },
  body: JSON.stringify(body),
});

/** @param {string} route @param {object} body @param {AbortSignal} [signal] */
export const post = (route, body, signal) => ask(route, { ...posting(body), signal });

/** @param {string} route @param {object} body @returns {Promise<{file: Blob, notes: string[]}>} */
export async function postForFile(route, body) {
  const response = await send(route, posting(body));
  return {
    file: await response.blob().catch(unreachable),
    notes: JSON.parse(response.headers.get("X-Belieflab-Notes") ?? "[]"),
  };
}

/** Long work, which says how far it has got and stops when aborted.
 * @param {string} route @param {object} body @param {AbortSignal} signal @param {(progress: Headway) => void} heard */
export async function postLong(route, body, signal, heard) {
  const response = await send(route, { ...posting(body, "application/x-ndjson"), signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  while (true) {
    const lines = (text + ((await reader?.read().catch(unreachable))?.value ?? unreachable())).split("\n");
    text = lines.pop() ?? "";
    for (const line of lines.map((each) => JSON.parse(each))) {
      if (line.detail) throw new Problem(line.detail, line.code, line.variables);
      if (line.progress) heard(line.progress);
      else return line.answer;
    }
  }
}

/** @param {string} name */
export const fontFile = async (name) => (await fetch(`static/vendor/fonts/${name}`).catch(unreachable)).blob();
