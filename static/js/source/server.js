/** The page's one source of answers. Components never fetch. */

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

/** @type {Entry[]} */
export const gallery = JSON.parse(document.getElementById("gallery")?.textContent ?? "[]");

/** @type {Record<string, {directed: boolean, defaults: Record<string, unknown>} | undefined>} */
export const algorithms = JSON.parse(document.getElementById("algorithms")?.textContent ?? "{}");

/** @param {string} route @param {RequestInit} request */
async function send(route, request = {}) {
  const signal = AbortSignal.any([AbortSignal.timeout(PATIENCE), ...(request.signal ? [request.signal] : [])]);
  const response = await fetch(`api/v1/${route}`, { ...request, signal }).catch(unreachable);
  if (response.ok) return response;
  const body = await response.json().catch(() => null);
  if (response.status < 500 && body?.detail) throw new Problem(body.detail, body.code, body.variables);
  throw new Problem(`The server could not answer (status ${response.status}).`, "unreachable");
}

/** @returns {never} */
function unreachable() {
  throw new Problem("The server cannot be reached.", "unreachable");
}

/** @param {string} route @param {RequestInit} [request] */
const ask = async (route, request) => (await send(route, request)).json().catch(unreachable);

/** @param {object} body */
const posting = (body) => ({
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(body),
});

/** @param {string} route @param {object} body @param {AbortSignal} [signal] */
const post = (route, body, signal) => ask(route, { ...posting(body), signal });

/** @param {Pick<Work, "example" | "network" | "do">} work */
const about = (work) => ({ network: work.example ?? work.network, do: Object.fromEntries(work.do) });

/** Beside an uncut loop, the page wants whatever Pearl can still answer. @param {Question} question */
const asked = (question) => ({
  ...about(question),
  evidence: Object.fromEntries(question.evidence),
  algorithm: question.algorithm,
  options: question.algorithm === "pearl" ? { partial: true } : question.options,
});

/** @param {string} id @returns {Promise<Network>} */
export const example = (id) => ask(`examples/${encodeURIComponent(id)}`);

/** @param {Blob} file @param {string} name @returns {Promise<{network: Network, notes: string[]}>} */
export const read = (file, name) => ask(`import?filename=${encodeURIComponent(name)}`, { method: "POST", body: file });

/** @param {Question} question @param {AbortSignal} signal @returns {Promise<Replay>} */
export const replay = (question, signal) =>
  post("replay", { ...asked(question), before: question.before && Object.fromEntries(question.before) }, signal);

/**
 * @param {Question} question
 * @param {Style & {subject: string, start: number}} wanted
 * @param {AbortSignal} signal
 * @returns {Promise<Working>}
 */
export const working = (question, wanted, signal) => post("working", { ...asked(question), ...wanted }, signal);

/** @param {Question} question @param {AbortSignal} signal @returns {Promise<Pick<Replay, "beliefs">>} */
export const beliefs = (question, signal) => post("infer", { ...asked(question), trace: false }, signal);

/** @param {Work} work @param {Ask} ask @param {AbortSignal} signal @returns {Promise<Separation>} */
export const separation = (work, ask, signal) => post("separation", { ...about(work), ...ask }, signal);

/** @param {Work} work @param {string} variable @param {AbortSignal} signal @returns {Promise<Blanket>} */
export const blanket = (work, variable, signal) => post("blanket", { ...about(work), variable }, signal);

/** @param {Question} question @param {{start: number, count: number}} range @param {AbortSignal} signal @returns {Promise<Message[]>} */
export const steps = async (question, range, signal) =>
  (await post("infer", { ...asked(question), range }, signal)).trace.steps;

/** @param {Work} work @param {AbortSignal} signal @returns {Promise<Contender[]>} */
export const compare = (work, signal) =>
  post("compare", { ...about(work), evidence: Object.fromEntries(work.evidence) }, signal);

/** @param {Network} network @param {string} format @returns {Promise<{file: Blob, notes: string[]}>} */
export async function write(network, format) {
  const response = await send(`export?format=${format}`, posting({ network }));
  return {
    file: await response.blob().catch(unreachable),
    notes: JSON.parse(response.headers.get("X-Belieflab-Notes") ?? "[]"),
  };
}
