/** The answers of /api/v1/lessons. All text but titles is HTML that the server wrote. */

interface LessonEntry {
  id: string;
  title: string;
  summary: string;
  part: string;
  steps: string[];
  mistake: string | null;
}

interface LessonFigure {
  page: string;
  set: Record<string, unknown>;
}

interface LessonQuestion {
  ask: string;
  hint: string;
  choices: { text: string; right: boolean; because: string }[];
  number: { answer: string; tolerance: string } | null;
  then: LessonFigure;
}

interface LessonStep {
  title: string;
  figure: LessonFigure;
  text: string;
  question: LessonQuestion | null;
  after: string;
  links: LessonFigure[];
}

interface LessonData {
  title: string;
  steps: LessonStep[];
  practice: { kind: string; title: string }[];
}
