/** A window on a diagram, fitted to it until the student pans or zooms. */

import { select, zoom, zoomIdentity, zoomTransform } from "d3";
import { batch, html, signal, useLayoutEffect, useRef } from "ui";
import { fitting } from "#graph/layout";
import { embedded } from "#state/view";

/** Below this zoom a card's rows cannot be read, and it shows only its name and one bar. */
export const FAR = 0.55;

export const remSize = () => Number.parseFloat(getComputedStyle(document.documentElement).fontSize);

/** The pan and zoom of one viewport. */
export class Camera {
  /** @param {import("@preact/signals").Signal<Size | null>} room receives the viewport's size */
  constructor(room) {
    this.room = room;
    this.scale = signal(1);
    this.steered = signal(false);
    /** The point of the diagram at the middle of the window. */
    this.centre = signal({ x: 0, y: 0 });
    /** @type {SVGSVGElement | null} */
    this.svg = null;
    this.behaviour = /** @type {import("d3-zoom").ZoomBehavior<SVGSVGElement, unknown>} */ (zoom())
      .scaleExtent([0.01, 4])
      .clickDistance(4)
      .filter((event) => (event.type === "wheel" ? !embedded || event.ctrlKey || event.metaKey : !event.button))
      .on("zoom", ({ transform, sourceEvent }) => {
        this.svg?.querySelector(".world")?.setAttribute("transform", transform.toString());
        const { width = 0, height = 0 } = this.room.peek() ?? {};
        const [x, y] = transform.invert([width / 2, height / 2]);
        batch(() => {
          this.scale.value = transform.k;
          this.centre.value = { x, y };
        });
        if (sourceEvent) this.steered.value = true;
      });
  }

  /** @param {SVGSVGElement} svg */
  attach(svg) {
    this.svg = svg;
    select(svg).call(this.behaviour).on("dblclick.zoom", null);
    const resized = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width && contentRect.height)
        this.room.value = { width: contentRect.width, height: contentRect.height };
    });
    resized.observe(svg);
    return () => resized.disconnect();
  }

  /** @param {Point} centre @param {number} scale */
  look(centre, scale) {
    const room = this.room.peek();
    if (!this.svg || !room) return;
    const transform = zoomIdentity
      .translate(room.width / 2, room.height / 2)
      .scale(scale)
      .translate(-centre.x, -centre.y);
    this.behaviour.transform(select(this.svg), transform);
  }

  /** The zoom that shows all of a box, but no larger than suits the page's type. @param {Box} box */
  scaleFor(box) {
    const room = this.room.value;
    return room ? Math.min(fitting(box, room), remSize() / 12) : 1;
  }

  /** @param {Box} box */
  fit(box) {
    this.steered.value = false;
    this.look(box, this.scaleFor(box));
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.steered.value = true;
    if (this.svg) this.behaviour.scaleBy(select(this.svg), factor);
  }

  /** Bring a box into view, large enough to read. @param {Box} box */
  reveal(box) {
    const room = this.room.peek();
    if (!this.svg || !room) return;
    const transform = zoomTransform(this.svg);
    const [x, y] = transform.apply([box.x, box.y]);
    const [halfWidth, halfHeight] = [(transform.k * box.width) / 2, (transform.k * box.height) / 2];
    const inside = x > halfWidth && x < room.width - halfWidth && y > halfHeight && y < room.height - halfHeight;
    if (inside && transform.k >= FAR) return;
    this.steered.value = true;
    this.look(box, Math.max(transform.k, 1));
  }
}

/**
 * It fits `extent` again whenever `subject` changes, and when the window does unless the student has moved the view.
 * @param {{camera: Camera, label: string, extent: Box | null, subject: unknown, onBlank?: () => void,
 *   onDoubleBlank?: (at: Point) => void,
 *   children?: import("preact").ComponentChildren}} props
 */
export function Viewport({ camera, label, extent, subject, onBlank, onDoubleBlank, children }) {
  const svg = useRef(/** @type {SVGSVGElement | null} */ (null));
  const placedFirst = useRef(false);
  useLayoutEffect(() => (svg.current ? camera.attach(svg.current) : undefined), [camera]);
  useLayoutEffect(() => {
    if (extent && !placedFirst.current) camera.fit(extent);
    placedFirst.current = false;
  }, [subject, Boolean(extent)]);
  useLayoutEffect(() => {
    if (extent && !camera.steered.peek()) camera.fit(extent);
  }, [camera.room.value]);
  const doubled = (/** @type {MouseEvent} */ { target, offsetX, offsetY }) => {
    if (!svg.current || target !== svg.current) return;
    const [x, y] = zoomTransform(svg.current).invert([offsetX, offsetY]);
    placedFirst.current = Boolean(onDoubleBlank) && !extent;
    if (placedFirst.current) camera.steered.value = true;
    onDoubleBlank?.({ x, y });
  };
  return html`
    <svg onDblClick=${doubled} class="viewport" ref=${svg} role="group" aria-label=${label}
      onClick=${(/** @type {Event} */ event) => event.target === svg.current && onBlank?.()}>
      <g class="world">${children}</g>
    </svg>`;
}
