/** The page's one source of answers. Components never fetch. */
import { ask, post, postForFile, postLong } from "#source/http";

export { Problem } from "#source/http";

/** @type {Entry[]} */
export const gallery = JSON.parse(document.getElementById("gallery")?.textContent ?? "[]");

/** @type {Record<string, {directed: boolean, defaults: Record<string, unknown>} | undefined>} */
export const algorithms = JSON.parse(document.getElementById("algorithms")?.textContent ?? "{}");

/** @param {Pick<Work, "example" | "network" | "do">} work */
const about = (work) => ({ network: work.example ?? work.network, do: Object.fromEntries(work.do) });

/** Beside an uncut loop, the page wants whatever Pearl can still answer. @param {Omit<Question, "before">} question */
export const asked = (question) => ({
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

/** @param {Work} work @param {Ask} pair @param {AbortSignal} signal @returns {Promise<Separation>} */
export const separation = (work, pair, signal) => post("separation", { ...about(work), ...pair }, signal);

/** @param {Work} work @param {string} variable @param {AbortSignal} signal @returns {Promise<Blanket>} */
export const blanket = (work, variable, signal) => post("blanket", { ...about(work), variable }, signal);

/** @param {Question} question @param {{start: number, count: number}} range @param {AbortSignal} signal @returns {Promise<Message[]>} */
export const steps = async (question, range, signal) =>
  (await post("infer", { ...asked(question), range }, signal)).trace.steps;

/** @param {Work} work @param {AbortSignal} signal @returns {Promise<Contender[]>} */
export const compare = (work, signal) =>
  post("compare", { ...about(work), evidence: Object.fromEntries(work.evidence) }, signal);

/** @param {Network} network @param {string} format */
export const write = (network, format) => postForFile(`export?format=${format}`, { network });

/** @param {Work} work @param {Style} style */
export const latex = (work, style) => postForFile("latex", { ...asked(work), ...style });

/** @param {Work} work @param {object} how @param {AbortSignal} signal @param {(progress: Headway) => void} heard @returns {Promise<string>} */
export const demo = (work, how, signal, heard) => postLong("demo", { ...asked(work), ...how }, signal, heard);
