type PracticeKind = { kind: string; title: string; topic: string; summary: string; version: number; varies: boolean };
type PracticeWhich = { kind: string; seed: number; version: number };
type PracticeTable = { title: string; columns: string[]; rows: string[][] };
type PracticeNode = { name: string; x: number; y: number; observed: boolean };
type PracticeFigure = { nodes: PracticeNode[]; arcs: string[][]; directed: boolean };
type PracticeCurve = { label: string; x: number[]; y: number[]; style: "line" | "dashed" | "points" };
type PracticePlot = { x_label: string; y_label: string; curves: PracticeCurve[] };

/** Each type has only the fields that it uses. */
type PracticeForm = {
  type: "numbers" | "choice" | "gaps" | "subset" | "edges" | "ordering" | "sets";
  labels: string[];
  options: string[];
  note: string;
  sentence: string;
  gaps: string[][];
};

type PracticePart = {
  id: string;
  heading: string;
  prompt: string;
  hints: string[];
  marks: number;
  form: PracticeForm;
  tables: PracticeTable[];
};

type PracticeExercise = {
  statement: string;
  figure: PracticeFigure | null;
  plot: PracticePlot | null;
  tables: PracticeTable[];
  parts: PracticePart[];
};

type PracticeMark = {
  verdict: "right" | "follows" | "wrong" | "unreadable";
  marks: number;
  comment: string;
  mistake: string | null;
};

type PracticeReplay = {
  network: Network;
  evidence: Record<string, Finding>;
  algorithm: string;
  options: Record<string, unknown>;
  subject: string | null;
  step: number | null;
  ask: View["ask"] | null;
};

type PracticeKey = { answer: string; text: string; workings: Working[] };
type PracticeSolution = PracticeKey & { yours: string | null; replay: PracticeReplay | null };

/** What a student has done on one part. It is `peeked` if its solution was seen before it earned its marks. */
type PracticeWork = { typed: string[]; checked: string[] | null; hints: number; open: boolean; peeked: boolean };
type PracticeAttempt = PracticeWhich & {
  parts: Record<string, PracticeWork>;
  score: number;
  outOf: number;
  finished: boolean;
  saved: number;
};

type PracticeQuestion = {
  title: string;
  exercise: PracticeExercise;
  blanks: string[];
  address: string | null;
  key: PracticeKey[] | null;
};
type PracticeSheet = { title: string; content: "both" | "questions" | "keys"; variants: PracticeQuestion[][] };
