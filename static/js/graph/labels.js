/** Which messages of a diagram get their numbers drawn, and where. */

import { computed, signal } from "ui";
import { listing } from "#format";
import { squareOf } from "#graph/edges";
import { activeMessage, litMessages, selected } from "#graph/focus";
import { bounds, overlap, pointOn } from "#graph/geometry";
import { grid } from "#graph/grid";
import { placeLabels } from "#graph/label-places";
import { keyOf, routesOf } from "#graph/links";
import { scene } from "#player/playback";
import { replay } from "#state/answer";
import { messages } from "#state/messages";
import { style } from "#state/view";

export const HEIGHT = 25;
const MOST_LABELLED = 40;
const MOST_DOTTED = 12;
/** Labels are drawn no smaller than this, whatever the zoom. */
const READABLE = 0.82;

/** Inter's tabular figures at 12.5 px. @param {string} text */
export const pillWidth = (text) =>
  (text ? 47 : HEIGHT) + [...text].reduce((sum, character) => sum + (/[., ]/.test(character) ? 3.5 : 8.1), 0);

/** @param {Figures} figures @param {boolean} compact */
const numbersOf = (figures, compact) =>
  listing(figures, style.value.figures, { most: 3, figures: compact || (figures.values?.length ?? 0) > 2 ? 3 : 4 });

/** The square on the diagram for each factor that sends messages of its own. */
const squares = computed(
  () => new Map(replay.value?.nodes.filter(({ factor }) => factor).map(({ id, scope }) => [id, squareOf(scope)])),
);

/** The labels of one diagram. Where all fit they stay put; otherwise only those in focus are drawn. */
export class Labels {
  /**
   * @param {import("@preact/signals").ReadonlySignal<Diagram | null>} diagram
   * @param {import("#graph/viewport").Camera} camera
   * @param {(node: string) => number} entries how many numbers a message on a link from this node holds
   * @param {{value: boolean}} carrying whether this diagram has messages at all
   */
  constructor(diagram, camera, entries, carrying = { value: true }) {
    this.diagram = diagram;
    this.camera = camera;
    this.pointedAt = signal(/** @type {Link | null} */ (null));
    this.routes = computed(() => (diagram.value ? routesOf(diagram.value) : new Map()));
    this.cards = computed(() => {
      const middles = diagram.value?.links.map((link) => ({ ...pointOn(link, 0.5), width: 0, height: 0 })) ?? [];
      return diagram.value && bounds([...diagram.value.boxes.values(), ...middles]);
    });
    /** The part of the plane that shows when the cards alone are fitted. */
    this.frame = computed(() => {
      const [cards, room] = [this.cards.value, camera.room.value];
      if (!cards || !room) return null;
      const scale = camera.scaleFor(cards);
      return { ...cards, width: (room.width - 6) / scale, height: (room.height - 6) / scale };
    });
    this.fixed = computed(() => {
      const now = diagram.value;
      if (!now || grid.value || !carrying.value || now.links.length > MOST_LABELLED) return null;
      const wanted = now.links.flatMap((link) => {
        const width = pillWidth(
          entries(link.from) > 2 ? "0.0000, 0.000, 0.000" : now.compact ? "0.00000, 0.000" : "0.000000, 0.0000",
        );
        const size = { width, height: HEIGHT };
        return [
          { key: keyOf(link.from, link.to), link, forward: true, size },
          { key: keyOf(link.to, link.from), link, forward: false, size },
        ];
      });
      const places = placeLabels(now, wanted, this.frame.value);
      const cards = /** @type {Box} */ (this.cards.value);
      const shrinking = camera.scaleFor(bounds([cards, ...places.values()])) / camera.scaleFor(cards);
      return places.size === wanted.length && shrinking > 0.85 && camera.scaleFor(cards) * shrinking > 0.72
        ? places
        : null;
    });
    /** What a fitted view shows. */
    this.extent = computed(() => this.cards.value && bounds([this.cards.value, ...(this.fixed.value?.values() ?? [])]));
    this.magnified = computed(() => Math.max(1, Math.round((8 * READABLE) / camera.scale.value) / 8));
  }

  /** @param {{from: string, to: string}} message @returns {Link | undefined} */
  route = ({ from, to }) => this.routes.value.get(keyOf(squares.value.get(from) ?? from, squares.value.get(to) ?? to));

  /** The messages to label where not all can be, most wanted first. @param {Message[]} all */
  inFocus(all) {
    const pointed = [this.pointedAt.value?.from, this.pointedAt.value?.to];
    return [
      ...new Set([
        ...litMessages.value.slice(0, 8),
        ...(activeMessage.value ? [activeMessage.value] : []),
        ...all.filter(({ from, to }) => pointed.includes(from) && pointed.includes(to)),
        ...all.filter(({ to }) => to === selected.value).slice(0, 12),
        ...all.filter(({ from }) => from === selected.value).slice(0, 12),
        ...((this.camera.scale.value > 1.4 || grid.value) && all.length <= 6 * MOST_LABELLED ? all : []),
      ]),
    ];
  }

  /** Each label to draw, with its text and its box. */
  shown() {
    const [diagram, all] = [
      this.diagram.value,
      [...new Map(messages.value.filter(this.route).map((each) => [keyOf(each.from, each.to), each])).values()],
    ];
    if (!diagram) return [];
    const fixed = this.magnified.value <= 1.25 ? this.fixed.value : null;
    const zoom = fixed ? 1 : this.magnified.value;
    const focused = (fixed ? all : this.inFocus(all)).flatMap((message) => this.label(message, zoom, true));
    const places = fixed ?? placeLabels(diagram, focused, this.frame.value);
    const spare = fixed ? [] : diagram.links.length <= MOST_DOTTED ? all : focused.map(({ message }) => message);
    const shown = focused.flatMap((label) => {
      const box = places.get(label.key);
      return box ? [{ ...label, box, zoom: Math.min(zoom, box.width / pillWidth(label.text)) }] : [];
    });
    for (const dot of spare.flatMap((message) => this.label(message, 0.8 * zoom, false))) {
      const box = { ...dot.size, ...pointOn(dot.link, 0.3) };
      const covered = [...diagram.boxes.values(), ...shown.map((label) => label.box)].some((other) =>
        overlap(box, other),
      );
      if (!places.has(dot.key) && !covered) shown.push({ ...dot, box, zoom: 0.8 * zoom });
    }
    return shown;
  }

  /** A message's label: its numbers, or only its letter where those have no room. None if it has not been sent.
   * @param {Message} message @param {number} zoom @param {boolean} numbered */
  label(message, zoom, numbered) {
    const urgent = message === activeMessage.value;
    const [link, figures] = [this.route(message), urgent ? message : scene.value?.figures(message)];
    if (!link || !figures || (urgent && !numbered)) return [];
    const text = numbered ? numbersOf(figures, this.diagram.value?.compact ?? false) : "";
    const size = { width: pillWidth(text) * zoom, height: HEIGHT * zoom };
    return [{ key: keyOf(link.from, link.to), message, link, forward: true, text, size, urgent }];
  }
}
