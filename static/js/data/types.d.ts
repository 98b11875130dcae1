interface DataSample {
  /** Left out for the page's own network. */
  network?: Network | string;
  count?: number;
  seed?: number;
  missing?: number;
}

/** The data of a request. In a page's state, a file has no `content`. */
interface DataSource {
  file?: { filename: string; content?: string; header_line?: number };
  table?: string;
  sample?: DataSample;
  leave_out?: string[];
  keep?: string[];
  bins?: Record<string, number>;
}

interface DataColumn {
  name: string;
  kind: "states" | "numbers" | "identifiers" | "many" | "empty";
  numeric: boolean;
  distinct: number;
  used: boolean;
  bins: number | null;
  states: string[];
  counts: number[];
  missing: number;
}

interface DataPreview {
  rows: number;
  total: number;
  joint: boolean;
  columns: DataColumn[];
  first: (string | null)[][];
  weights: number[];
  notes: string[];
}

interface DataTree {
  names: string[];
  bits: number[][];
  arcs: [string, string][];
  script: Script;
  states: string[][];
  counts: Record<string, number[][]>;
  joint: boolean;
}

interface DataTable {
  subject: string;
  title: string;
  states: string[];
  parents: { title: string; states: string[] }[];
  table: number[][];
  counts: number[][];
  totals: number[];
  unseen: number[];
}

interface DataLinks {
  tables: DataTable[];
  joint: boolean;
}

interface DataFit {
  network: Network;
  tables: DataTable[];
  status: "counted" | "converged" | "unconverged" | "out of time";
  joint: boolean;
  pseudo_count: number;
  log_likelihood: number[];
  objective: number[];
  notes: string[];
}
