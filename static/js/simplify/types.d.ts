/** What the simplifying routes take and answer. `/openapi.json` describes each field. */

type SimplifySource = "average" | "data" | "original";
type SimplifyTables = { source?: SimplifySource; pseudo_count?: number };
type SimplifyDrop = SimplifyTables & { kind: "drop"; parent: string; child: string };
type SimplifyHidden = SimplifyTables & {
  kind: "hidden";
  parents: string[];
  children: string[];
  states?: number;
  restarts?: number;
  seed?: number;
  max_iterations?: number;
};
type SimplifyChange = SimplifyDrop | SimplifyHidden;

interface SimplifyMade {
  simplified: Network;
  changed: string[];
  summary: string;
  source: SimplifySource;
  method: string;
  unseen: Record<string, number[]>;
  restarts: { log_likelihood: number[]; status: string }[];
  best: number | null;
  ceiling: number | null;
}

type SimplifyArc = { parent: string; child: string; bits: number; source: "data" | "network"; cost: number };
type SimplifyLoop = { variables: string[]; description: string; arcs: SimplifyArc[] };
type SimplifyPlace = {
  parents: string[];
  children: string[];
  loops_left: number;
  lossless: number | null;
  reason: string;
};
type SimplifyLoops = { count: number; loops: SimplifyLoop[]; places: SimplifyPlace[] };
type SimplifySide = { beliefs: Record<string, Record<string, number>> | null; impossible: string | null };

interface SimplifyCost {
  kl: { bits: number | null; infinite: string | null; exact: boolean; standard_error: number };
  before: SimplifySide;
  after: SimplifySide;
  errors: Record<string, number>;
}
