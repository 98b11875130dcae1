// The shapes that the REST API sends and the page keeps. /openapi.json describes each field.

type Point = { x: number; y: number };
type Size = { width: number; height: number };
/** A rectangle, by its centre. */
type Box = Point & Size;

/** In the editor, an entry that is not a number yet is its text, or null. */
type Cell = number | string | null;
type Variable = {
  name: string;
  label?: string;
  states: string[];
  parents: string[];
  table?: Cell[][];
  position?: [number, number];
};
type Network = { format: 1; name: string; variables: Variable[]; factors?: Factor[] };
type Factor = { scope: string[]; values: Cell[] };
type Finding = string | number[];
/** A Map, since a variable may well be called "constructor". */
type Evidence = Map<string, Finding>;
type Belief = Record<string, number>;
type Entry = {
  id: string;
  network?: string;
  name: string;
  hint: string;
  credit?: string;
  evidence?: Record<string, Finding>;
  do?: Record<string, string>;
  algorithm?: string;
  options?: Record<string, unknown>;
  ask?: Ask;
};

/** A question of independence. */
type Ask = { x: string | null; y: string | null; given: string[] };
type Junction = { variable: string; rule: string; open: boolean; descendant: string | null };
type Trail = { variables: string[]; open: boolean; junctions: Junction[]; reason: string };
type Separation = { separated: boolean; trails: Trail[]; complete: boolean };
type Blanket = { parents: string[]; children: string[]; co_parents: string[] };

/** Where the student put the cards. */
type Arrangement = { compact: boolean; positions: Map<string, Point> };

/** Everything that the student has done, which undo covers. */
type Work = {
  example: string | null;
  /** Its id in My networks, once it has been edited. */
  document: string | null;
  network: Network;
  evidence: Evidence;
  do: Map<string, string>;
  algorithm: string;
  options: Record<string, unknown>;
  arrangement: Arrangement | null;
};
/** `before` is the evidence before the last click. */
type Question = Omit<Work, "arrangement"> & { before: Evidence | null };

type Figures = { values: number[] | null; log_scale: number };
type Message = Figures & { id: number; kind: string; from: string; to: string; scope: string[]; round: number };
type Frame = {
  group: string;
  kind: string;
  label: string;
  caption: string;
  subject?: string;
  step?: number;
  steps?: [number, number];
  was?: Figures;
  settles?: string[];
  note?: string;
  show?: {
    variables?: string[];
    edges?: [string, string][];
    node?: string;
    link?: [string, string];
    all?: boolean;
    sample?: Record<string, string>;
    focus?: string;
  };
  act?: {
    title: string | null;
    prefix: string;
    given: Record<string, string>;
    beliefs?: Record<string, Belief> | null;
    snapshot?: number;
  };
};
type Script = { opening: string; frames: Frame[] };
/** A clique has `r`, `s` and `parent`. A region has `count` and `parents`. */
type Clique = {
  id: string;
  scope: string[];
  label: string;
  r?: string[];
  s?: string[];
  parent?: string | null;
  tables?: string[];
  count?: number;
  parents?: string[];
};
type Progress = {
  unit: string;
  at: number[];
  beliefs: number[][];
  errors: number[][] | null;
  changes: number[] | null;
};
type Contender = {
  algorithm: string;
  status: string;
  reason: string;
  beliefs: Record<string, Belief> | null;
  warning: string | null;
  error: number | null;
  messages: number | null;
  seconds: number | null;
};
type Replay = {
  algorithm: string;
  status: string;
  reason: string;
  log_evidence: number | null;
  beliefs: Record<string, Belief>;
  before: Record<string, Belief> | null;
  nodes: { id: string; scope: string[]; factor?: boolean; label?: string }[];
  messages: Message[];
  run: Script;
  change: Script | null;
  loops: "none" | "cut" | "uncut";
  loop?: string[];
  cutset?: string[];
  assignment?: Record<string, string>;
  log_probability?: number;
  progress?: Progress;
  exact?: Record<string, Belief> | null;
  diagnostics?: Record<string, number | null>;
  warning?: string | null;
  remedy?: Record<string, unknown>;
};

/** How far long work has got. */
type Headway = { share: number; doing: string };

type Style = { notation: "sums" | "matrix"; subscripts: "child" | "both"; figures: "by_hand" | "normalised" };
type Figure = { value: number; exponent?: number };
type Equation = { tex: string[]; rows: number[]; entry: number | null };
type Input = {
  subject: string;
  kind: string;
  source: string;
  tex: string;
  variables: string[];
  link: [string, string] | null;
};
type Row = { index: number; states: string[]; cells: Figure[] };
type Table = { title: string; keys: string[]; columns: string[]; rows: Row[]; total: number; subject?: string | null };
type Working = {
  subject: string;
  kind: string;
  name: string;
  title: string;
  meaning: string;
  rules: string[];
  legend: { symbol: string; name: string }[];
  inputs: Input[];
  tables: Table[];
  blocks: { title: string; equations: Equation[] }[];
  remarks: string[];
  shade: Record<string, string[]>;
  styles: (keyof Style)[];
  start: number;
  stop: number;
  entries: number;
  latex: string;
};

/** What a link restores besides the work. A `step` of null is the finished run, with nothing singled out. */
type View = {
  whole: boolean;
  step: number | null;
  pinned: string | null;
  tab: string;
  style: Style;
  tool: string;
  ask: Ask;
};

/** A quadratic Bézier curve between two boxes of a diagram. */
type Link = { from: string; to: string; start: Point; bend: Point; end: Point };
type Diagram = { boxes: Map<string, Box>; links: Link[]; compact: boolean };
