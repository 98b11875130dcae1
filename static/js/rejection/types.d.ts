interface RejectionPlace {
  x: number;
  height: number;
}

interface RejectionDraw extends RejectionPlace {
  number: number;
  accepted: boolean;
  ceiling: number;
}

interface RejectionPicture {
  x: number[];
  target: number[];
  envelope: number[];
  crossings: RejectionPlace[];
  draws: RejectionDraw[];
}

interface RejectionTally {
  dimensions: number;
  draws: number;
  accepted: number;
  rate: number;
  interval: [number, number];
}

interface RejectionRun {
  log_k: number;
  k: string;
  predicted: string;
  tallies: RejectionTally[];
  collapse: { dimensions: number[]; predicted: number[]; measured: RejectionTally[] };
}

interface RejectionAnswer {
  picture: RejectionPicture;
  script: Script;
  run: RejectionRun | null;
}
