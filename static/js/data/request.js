/** From the data in a page's state to the data of a request. A file's bytes stay out of the state, and so of links. */
import { signal } from "ui";

const FALLBACK = "asia";
const opened = signal({ filename: "", content: "" });

/** @param {File} file @returns {Promise<DataSource>} */
export function openFile(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = () => reject(reader.error);
    reader.onload = () => {
      opened.value = { filename: file.name, content: String(reader.result).split(";base64,")[1] ?? "" };
      resolve({ file: { filename: file.name } });
    };
    reader.readAsDataURL(file);
  });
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
