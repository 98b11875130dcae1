/** Every pair's mutual information, as a triangle of shaded cells. */
import { html } from "ui";
import { classes } from "#format";

const MOST_SHOWN = 40;
const MOST_WRITTEN = 9;

/** @param {number} bits */
export const decimals = (bits) => (bits >= 0.00005 ? bits.toFixed(4) : bits ? "≈ 0" : "0");

/** @param {number} i @param {number} j */
export const pairSubject = (i, j) => `information:${Math.min(i, j)}:${Math.max(i, j)}`;

/**
 * @param {{names: string[], bits: number[][], joined: Set<string>, lit: string | null, onPick: (subject: string) => void}} props
 *   `joined` and `lit` are pairs, by their subjects.
 */
export function HeatMap({ names, bits, joined, lit, onPick }) {
  const shown = names.slice(0, MOST_SHOWN);
  const written = names.length <= MOST_WRITTEN;
  const most = Math.max(1e-12, ...bits.map((row) => Math.max(...row)));
  /** @param {number} i @param {number} j */
  const cell = (i, j) => {
    const subject = pairSubject(i, j);
    const label = `${names[j]} and ${names[i]}: ${decimals(bits[i][j])} bits${joined.has(subject) ? ", joined" : ""}`;
    return html`
      <td>
        <button type="button" class=${classes(joined.has(subject) && "joined")} aria-label=${label} title=${label}
          aria-pressed=${subject === lit} style="--shade:${Math.round(45 * Math.sqrt(bits[i][j] / most))}%"
          onClick=${() => onPick(subject)}>${written && decimals(bits[i][j])}</button>
      </td>`;
  };
  const short = shown.every((name) => name.length <= 6) && written;
  return html`
    <div class=${classes("data-heat", !written && "dense", names.length <= 4 && "roomy")} role="group" tabindex="0" aria-label="Heat map">
      <table>
        <caption>Mutual information, in bits${names.length > MOST_SHOWN && `, of the first ${MOST_SHOWN} columns`}</caption>
        <tbody>
          ${shown.slice(1).map((name, row) => html`<tr><th scope="row" title=${name}><span>${name}</span></th>${shown.slice(0, row + 1).map((_, j) => cell(row + 1, j))}</tr>`)}
          <tr class=${classes("feet", !short && "turned")}>
            <td></td>${shown.slice(0, -1).map((name) => html`<th scope="col" title=${name}><span>${name}</span></th>`)}
          </tr>
        </tbody>
      </table>
      <p class="aside">A framed pair is an arc of the tree.</p>
    </div>`;
}
