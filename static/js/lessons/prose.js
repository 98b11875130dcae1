/** A lesson's text, with its mathematics typeset. */
import { h, render, useLayoutEffect, useRef } from "ui";
import { Formula } from "#inspector/formula";

/** π and λ keep their colours in every formula. @param {string} tex */
const coloured = (tex) => tex.replace(/\\(pi|lambda)(?![a-z])/g, "{\\term{$1}{}{\\$1}}");

/** The server escapes whatever an author typed. @param {{html: string, id?: string}} props */
export function Prose({ html, id }) {
  const box = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => {
    if (!box.current) return;
    box.current.innerHTML = html;
    const places = [...box.current.querySelectorAll(".math")];
    for (const place of places) {
      const tex = `${place.matches(".block") ? "\\displaystyle " : ""}${coloured(place.textContent ?? "")}`;
      place.replaceChildren();
      render(h(Formula, { tex }), place);
    }
    return () => {
      for (const place of places) render(null, place);
    };
  }, [html]);
  return h("div", { class: "prose", id, ref: box });
}
