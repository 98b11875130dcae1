/** Problem sheets and their keys, laid out for paper. */
import { h, html } from "ui";
import { Givens, maths, paragraphs, tablesOf } from "#practice/givens";
import { WorkingSheet } from "#widgets/sheet";

/** @param {string} text */
const blanks = (text) =>
  text.split("___").map((piece, index) => [index > 0 && html`<span class="blank" />`, maths(piece)]);

/** @param {PracticeQuestion} question */
const asked = ({ exercise, blanks: offered }) => html`
  ${h(Givens, { exercise })}
  ${exercise.parts.map(
    ({ heading, prompt, marks, tables }, index) => html`
      ${heading && html`<h4>${maths(heading)}</h4>`}
      <div class="printed">
        <p class="asks"><b>(${index + 1})</b><span>${maths(prompt)}</span><small>[${marks}]</small></p>
        ${tablesOf(tables)}
        <p class="offered">${blanks(offered[index])}</p>
      </div>`,
  )}`;

/** @param {PracticeQuestion} question */
const keyed = ({ exercise, address, key }) => html`
  <p class="aside"><code>${address}</code></p>
  ${key?.map(
    ({ answer, text, workings }, index) => html`
      <p class="asks"><b>(${index + 1})</b><span><span class="meaning">${maths(exercise.parts[index].prompt)}</span> <b class="keyed">${maths(answer)}</b></span></p>
      <div class="panel unlinked">${paragraphs(text)}${workings.map((working) => h(WorkingSheet, { working, onFollow: () => {}, options: false }))}</div>`,
  )}`;

/** Each variant starts a page, and the keys follow them all. @param {{sheet: PracticeSheet}} props */
export function Printout({ sheet: { title, content, variants } }) {
  /** @param {string} name @param {typeof asked} body */
  const pages = (name, body) =>
    variants.map(
      (questions, variant) => html`
        <div class="printout">
          <h2>${title}${variants.length > 1 && `, variant ${variant + 1}`}${name}</h2>
          ${questions.map((question, index) => html`<h3>${index + 1}. ${question.title}</h3>${body(question)}`)}
        </div>`,
    );
  return [content !== "keys" && pages("", asked), content !== "questions" && pages(": answer key", keyed)];
}
