/** The target under its envelope, and the acceptance rate against the dimension. Heights arrive as powers of ten. */
import { h, html } from "ui";
import { figure } from "#format";
import { band, Chart, dots, line, upright } from "#widgets/chart";

/** @typedef {import("#widgets/chart").Scales} Scales */

const power = (/** @type {number} */ exponent) => figure({ value: 1, exponent });
/** The lowest rate that the chart of rates shows. */
const FLOOR = -7;

/** A rejected draw is a cross, so that colour is not all that tells it from an accepted one.
 * @param {number} x @param {number} y @param {boolean} accepted @param {number} size */
const dart = (x, y, accepted, size) =>
  accepted
    ? html`<circle class="dot pi" cx=${x} cy=${y} r=${size} />`
    : html`<path class="line thin lambda" d="M${x - size} ${y - size}l${2 * size} ${2 * size}m0 ${-2 * size}l${-2 * size} ${2 * size}" />`;

/**
 * `drawn` is how many draws have been made, and `singled` the number of the one whose working is open.
 * @param {{picture: RejectionPicture, log: boolean, drawn: number, singled: number, onDraw: (number: number) => void}} props
 */
export function Envelope({ picture: { x, target, envelope, crossings, draws }, log, drawn, singled, onDraw }) {
  const up = (/** @type {number} */ height) => (log ? height : 10 ** height);
  const peaks = [Math.max(...target), Math.max(...envelope), ...crossings.map(({ height }) => height)];
  const floor = log ? 1.15 * Math.min(...peaks) - 3 : 0;
  const [targets, envelopes, ground] = [target.map(up), envelope.map(up), x.map(() => floor)];
  const shown = draws.filter(({ number }) => number <= drawn);
  const size = shown.length > 10 ? 2.6 : 4.5;
  const short = targets.map((height, index) => Math.min(height, envelopes[index]));

  /** @param {Scales} s */
  const draw = (s) => [
    band(s, x, short, envelopes, "lambda faint"),
    band(s, x, ground, short, "pi"),
    crossings.length > 0 && band(s, x, short, targets, "wrong strong"),
    line(s, x, envelopes, "lambda dashed"),
    line(s, x, targets, "pi"),
    crossings.map((at) => [upright(s, at.x, "wrong"), dots(s, [at.x], [up(at.height)], "wrong", 5)]),
    shown.map(({ x, height, ceiling, accepted, number }) => {
      const [across, at] = [s.x(x), s.y(up(height))];
      const ring = html`<path class="line thin now" d="M${across} ${s.bottom}V${s.y(up(ceiling))}" /><circle class="line now" cx=${across} cy=${at} r="9" />`;
      return html`
        <g class="draw" key=${number} data-accepted=${accepted} onClick=${() => onDraw(number)}>
          <circle cx=${across} cy=${at} r="7" fill="transparent" />${number === singled && ring}${dart(across, at, accepted, size)}
        </g>`;
    }),
  ];
  const first = (/** @type {boolean} */ outcome) => {
    const count = shown.filter(({ accepted }) => accepted === outcome).length;
    return count && shown.length < drawn ? `first ${count} ` : "";
  };
  const outcomes = [
    { label: `${first(true)}accepted`, look: "dot pi" },
    { label: `${first(false)}rejected`, look: "cross lambda" },
  ];
  const onLine = x[0] < 0;
  return h(Chart, {
    title: onLine ? "The target and the scaled proposal" : "By distance from the centre: their areas are 1 and k",
    x: { from: x[0], to: x[x.length - 1], label: onLine ? "x" : "distance from the centre" },
    y: {
      from: floor,
      to: log ? -0.04 * floor : 1.04,
      whole: log,
      label: "relative height",
      format: log ? power : undefined,
    },
    legend: [
      { label: "target p", look: "pi" },
      { label: "k × proposal q", look: "lambda dashed" },
      ...(crossings.length ? [{ label: "p above k q", look: "band wrong" }] : outcomes),
    ],
    draw,
  });
}

/** @param {{run: RejectionRun, tally: RejectionTally | undefined, onDimensions: (dimensions: number) => void}} props */
export function Collapse({ run: { collapse }, tally, onDimensions }) {
  const { dimensions, predicted, measured } = collapse;
  /** An interval, with a dot at the rate unless nothing was accepted. @param {Scales} s @param {RejectionTally} each @param {string} look */
  const measure = (s, { dimensions, rate, interval }, look) => {
    const [low, high] = interval.map((end) => s.y(Math.log10(end)));
    return [
      html`<path class="line thin ${look}" d="M${s.x(dimensions)} ${low}V${high}m-4 0h8" />`,
      rate > 0 && dots(s, [dimensions], [Math.log10(rate)], look, look === "finding" ? 5.5 : 3.5),
    ];
  };
  return h(Chart, {
    title: "Acceptance rate as the dimension grows",
    x: { from: 0.85, to: 1.2 * Math.max(...dimensions), log: true, label: "dimensions" },
    y: { from: FLOOR, to: 0.3, whole: true, format: power },
    legend: [
      { label: "predicted 1/k", look: "pi" },
      { label: "measured", look: "dot series-0" },
      { label: "this run", look: "dot finding" },
    ],
    onPoint: ({ x }) => onDimensions(Math.round(Math.min(Math.max(...dimensions), Math.max(1, x)))),
    draw: (s) => [
      line(s, dimensions, predicted, "pi"),
      measured.map((each) => measure(s, each, "series-0")),
      tally && measure(s, tally, "finding"),
    ],
  });
}
