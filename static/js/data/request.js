/** From the data in a page's state to the data of a request. A file's bytes stay out of the state, and so of links. */
import { signal } from "ui";

const FALLBACK = "asia";
const opened = signal({ filename: "", content: "" });

/** It is packed, since each stage sends it again. @param {File} file @returns {Promise<DataSource>} */
export async function openFile(file) {
  const packing = file.name.endsWith(".gz") ? new TransformStream() : new CompressionStream("gzip");
  const packed = await new Response(file.stream().pipeThrough(packing)).blob();
  const reader = new FileReader();
  reader.readAsDataURL(packed);
  await new Promise((resolve) => (reader.onloadend = resolve));
  opened.value = { filename: file.name, content: String(reader.result).split(";base64,")[1] ?? "" };
  return { file: { filename: file.name } };
}

/** The file that was opened last, if any. @returns {DataSource} */
export const lastFile = () => ({ file: { filename: opened.value.filename } });

/**
 * Null while a file is still to be opened.
 * @param {DataSource | null} data @param {Network | string | null} network what a sample with none of its own is from
 * @returns {DataSource | null}
 */
export function dataRequest(data, network = null) {
  if (data?.sample) return { ...data, sample: { network: network ?? FALLBACK, ...data.sample } };
  if (!data?.file) return data;
  const { filename, content } = opened.value;
  return filename && filename === data.file.filename ? { ...data, file: { ...data.file, content } } : null;
}
