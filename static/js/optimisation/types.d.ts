interface OptimisationSurvey extends GpPrediction {
  target: number;
  scores: number[];
  exact: number[] | null;
  peak: number;
}

interface OptimisationSearch {
  candidates: number[];
  hidden: number[];
  x: number[];
  y: number[];
  start: number;
  surveys: OptimisationSurvey[];
  regret: number[];
  seconds: { fit: number; maximise: number; evaluate: number } | null;
  summary: string;
  script: Script;
}

/** A search at one stage of one round, counted from 1: fitted 0, scored 1, maximised 2 or evaluated 3. */
interface OptimisationMoment {
  search: OptimisationSearch;
  round: number;
  stage: number;
}
