type LectureSetup = {
  panels: string[];
  clickable: string[] | null;
  theme: string | null;
  step: number | null;
  autoplay: boolean;
  presenter: boolean;
  clicker: boolean;
  predict: boolean;
};

type LectureCase = {
  refusal?: { detail: string; code: string; variables: string[] };
  /** These are places on shelves: of its replay, of the change from each case one click away, and of each working's pages. */
  replay: number;
  changes: Record<number, number>;
  workings: Record<string, number[]>;
};
type LectureRecording = {
  format: 1;
  network: Network;
  start: Required<Pick<Entry, "evidence" | "do" | "algorithm" | "options">>;
  style: Style;
  choices: [string, (Finding | null)[]][];
  cases: LectureCase[];
  shelves: { replay: Replay[]; change?: (Script | null)[] } & Record<string, Working[]>;
};
