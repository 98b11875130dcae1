import { html } from "ui";
import { retry } from "#state/answer";

/** In a panel, in place of an answer that did not come. @param {{problem: import("#source/server").Problem}} props */
export const Failure = ({ problem }) => html`
  <p class="meaning" role="alert">
    ${problem.message}
    ${problem.code === "unreachable" && html` <button type="button" class="link" onClick=${retry}>Try again</button>`}
  </p>`;
