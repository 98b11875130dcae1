/** Data to start from. */

export const EXAM_TABLE = `     c1d1  c1d2  c2d1  c2d2
e1   0     0.06  0     0.32
e2   0.1   0.14  0.3   0.08`;

const LONG_TABLE = `Rain, Sprinkler, Wet, P
yes,  on,   yes,  0.009
yes,  on,   no,   0.001
yes,  off,  yes,  0.232
yes,  off,  no,   0.058
no,   on,   yes,  0.252
no,   on,   no,   0.028
no,   off,  yes,  0
no,   off,  no,   0.42`;

/** @type {{label: string, data: DataSource}[]} */
export const EXAMPLES = [
  { label: "The exam’s joint table", data: { table: EXAM_TABLE } },
  { label: "A joint table in long form", data: { table: LONG_TABLE } },
  { label: "2,000 patients", data: { sample: { network: "asia", count: 2000 } } },
  { label: "Only 30 cases", data: { sample: { network: "sprinkler", count: 30 } } },
  { label: "Cases with missing values", data: { sample: { network: "sprinkler", count: 500, missing: 0.4 } } },
];
