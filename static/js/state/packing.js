/** Data in a link: JSON, compressed, in the letters that an address allows. */
import { strFromU8, strToU8, Unzlib, zlibSync } from "deflate";
import { Problem } from "#source/http";

/** Longer addresses do not survive in every browser. */
export const LONGEST = 500_000;
/** Browsers refuse a page that rewrites its address too often. */
export const SETTLE = 250;
/** A reload takes the address before `beforeunload`, so the end of a gesture does not wait that long. */
export const GESTURE_ENDS = ["click", "pointerup", "keyup", "change"];

const MOST_BYTES = 32 * 2 ** 20;
const CHUNK = 1024;

/** @param {unknown} data */
export const pack = (data) =>
  btoa(strFromU8(zlibSync(strToU8(JSON.stringify(data))), true))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

/** Inflated a little at a time, so that a small link cannot ask for much memory. @param {string} text */
export function unpack(text) {
  const bytes = strToU8(atob(text.replaceAll("-", "+").replaceAll("_", "/")), true);
  const decoder = new TextDecoder();
  let [json, size] = ["", 0];
  const stream = new Unzlib((chunk, final) => {
    size += chunk.length;
    if (size > MOST_BYTES) throw new Problem("This link holds more than the limit of 32 MB.");
    json += decoder.decode(chunk, { stream: !final });
  });
  for (let at = 0; at < bytes.length; at += CHUNK)
    stream.push(bytes.subarray(at, at + CHUNK), at + CHUNK >= bytes.length);
  return json;
}

/**
 * What a fragment holds, or null if it holds no state.
 * @template T @param {string} fragment @param {number} version the newest that can be read @param {(parts: URLSearchParams) => T} read
 */
export function readFragment(fragment, version, read) {
  const parts = new URLSearchParams(fragment.slice(1));
  if (!parts.has("v")) return null;
  if (Number(parts.get("v")) > version) throw new Problem("This link was made by a newer version of Belief Lab.");
  try {
    return read(parts);
  } catch (error) {
    throw error instanceof Problem
      ? error
      : new Problem("This link is damaged. It may have been cut short in copying.");
  }
}
