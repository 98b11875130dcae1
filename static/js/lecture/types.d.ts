type LectureSetup = {
  panels: string[];
  clickable: string[] | null;
  theme: string | null;
  step: number | null;
  autoplay: boolean;
  presenter: boolean;
  clicker: boolean;
};
