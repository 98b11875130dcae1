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

/** @type {{label: string, line: string, data: DataSource}[]} */
export const EXAMPLES = [
  { label: "The exam’s joint table", line: "Three variables, and one pair too many.", data: { table: EXAM_TABLE } },
  { label: "A joint table in long form", line: "A line for each joint state.", data: { table: LONG_TABLE } },
  {
    label: "2,000 patients",
    line: "How much of the chest clinic does a tree find?",
    data: { sample: { network: "asia", count: 2000 } },
  },
  {
    label: "Only 30 cases",
    line: "Too few to trust: try a pseudo-count.",
    data: { sample: { network: "sprinkler", count: 30 } },
  },
  {
    label: "Cases with missing values",
    line: "EM shares each among the states it could have.",
    data: { sample: { network: "sprinkler", count: 500, missing: 0.4 } },
  },
];
