// Swagger UI skips a level of headings, and leaves its introduction outside any landmark.
const operations =
  (Operations, { React: { createElement: h } }) =>
  (props) =>
    h("div", null, h("h2", null, "Routes"), h(Operations, props));
const InfoContainer =
  (Info, { React: { createElement: h } }) =>
  (props) =>
    h("section", { "aria-label": "About the API" }, h(Info, props));
const plugins = [() => ({ wrapComponents: { operations, InfoContainer } })];
SwaggerUIBundle({ url: "openapi.json", dom_id: "#api", validatorUrl: null, tryItOutEnabled: true, plugins });
