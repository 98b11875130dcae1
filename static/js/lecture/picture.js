/** The graph as it is on screen, as a file that needs nothing else. */
import { fontFile } from "#source/http";

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 16;
const PNG_SCALE = 3;
const MOST_PIXELS_ACROSS = 6000;

/** Styles become attributes, which drawing programs understand. These pass from a group to its members. */
const INHERITED = `fill-opacity stroke-opacity stroke-width stroke-dasharray stroke-dashoffset stroke-linecap
  stroke-linejoin paint-order font-size font-weight font-style text-anchor dominant-baseline`.split(/\s+/);
const DROPPED = /^(class|style|role|tabindex|aria-.*|data-.*)$/;

const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
  new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
);
/** @type {Map<string, string>} */
const colours = new Map([["none", "none"]]);

/** Any CSS colour as #rrggbb, or as rgba() if it shows through. @param {string} colour */
function plain(colour) {
  if (colour.startsWith("url(")) return colour;
  if (!colours.has(colour)) {
    pen.reset();
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = pen.getImageData(0, 0, 1, 1).data;
    pen.fillStyle = `rgb(${red} ${green} ${blue} / ${alpha / 255})`;
    colours.set(colour, alpha ? pen.fillStyle : "none");
  }
  return String(colours.get(colour));
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function element(tag, attributes, children = []) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  for (const child of children) made.append(child);
  return made;
}

/** A copy with its looks written on it, unless it is not to be seen.
 * @param {Node} node @param {Record<string, string>} around @returns {(Node | string)[]} */
function copy(node, around) {
  if (!(node instanceof Element))
    return [(node.textContent ?? "").toWellFormed().replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " ")];
  const style = getComputedStyle(node);
  const looks = Object.fromEntries(INHERITED.map((name) => [name, style.getPropertyValue(name).replaceAll("px", "")]));
  Object.assign(looks, { fill: plain(style.fill), stroke: plain(style.stroke) });
  const blank = node instanceof SVGGeometryElement && looks.fill === "none" && looks.stroke === "none";
  if (blank || node.matches("title, .weigh, .hit, .source, .target, .cursor")) return [];
  if (style.display === "none" || style.opacity === "0" || style.visibility === "hidden") return [];
  const attributes = [
    ...[...node.attributes].flatMap(({ name, value }) => (DROPPED.test(name) ? [] : [[name, value]])),
    ...Object.entries(looks).filter(([name, value]) => value !== around[name]),
    ...(style.opacity === "1" ? [] : [["opacity", style.opacity]]),
    ...(node.matches("text") ? [["style", `font-variant-numeric:${style.fontVariantNumeric}`]] : []),
  ];
  const children = [...node.childNodes].flatMap((child) => copy(child, looks));
  return [element(node.tagName, Object.fromEntries(attributes), children)];
}

/** The part of a viewport that has something in it, in the window's coordinates. @param {Element} viewport */
function filled(viewport) {
  const [all, drawn] = [viewport.getBoundingClientRect(), viewport.children[0].getBoundingClientRect()];
  const [left, top] = [Math.max(all.left, drawn.left - MARGIN), Math.max(all.top, drawn.top - MARGIN)];
  const [right, bottom] = [Math.min(all.right, drawn.right + MARGIN), Math.min(all.bottom, drawn.bottom + MARGIN)];
  return left < right && top < bottom ? new DOMRect(left, top, right - left, bottom - top) : all;
}

/** The faces of the page's font that are in use, each with its file inside. */
async function fontRules() {
  const used = [...document.fonts].filter(({ family, status }) => family === "Inter" && status === "loaded");
  const rules = [...document.styleSheets]
    .flatMap((sheet) => [...sheet.cssRules])
    .filter((rule) => rule instanceof CSSFontFaceRule)
    .filter(({ style }) => used.some(({ unicodeRange }) => unicodeRange === style.getPropertyValue("unicode-range")));
  const inlined = rules.map(async ({ cssText }) => {
    const [url, file] = /url\("[^"]*\/([^"/]+)"\)/.exec(cssText) ?? ["", ""];
    return cssText.replace(url, `url(${await dataUrl(await fontFile(file))})`);
  });
  return (await Promise.all(inlined)).join("\n");
}

/** @param {Blob} blob @returns {Promise<string>} */
const dataUrl = (blob) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.readAsDataURL(blob);
  });

export async function asSvg() {
  const viewports = [...document.querySelectorAll(".stage svg.viewport")];
  const boxes = viewports.map(filled);
  const [left, top] = [Math.min(...boxes.map((box) => box.left)), Math.min(...boxes.map((box) => box.top))];
  const width = Math.ceil(Math.max(...boxes.map((box) => box.right)) - left);
  const height = Math.ceil(Math.max(...boxes.map((box) => box.bottom)) - top);
  const panes = viewports.map((viewport) => {
    const { x, y, ...size } = viewport.getBoundingClientRect().toJSON();
    const place = { x: x - left, y: y - top, width: size.width, height: size.height };
    return element("svg", place, copy(viewport.children[0], {}));
  });
  const paper = element("rect", { width, height, fill: plain(getComputedStyle(document.body).backgroundColor) });
  const picture = element(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": "Inter, Arial, sans-serif" },
    [element("style", {}, [await fontRules()]), paper, ...panes],
  );
  return new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
}

export async function asPng() {
  const image = Object.assign(new Image(), { src: await dataUrl(await asSvg()) });
  await image.decode();
  const scale = Math.min(PNG_SCALE, MOST_PIXELS_ACROSS / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(Math.round(image.width * scale), Math.round(image.height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
