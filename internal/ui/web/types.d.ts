// The types that the page's modules share. Boards have the form that they have in a task file.

/** A shape in a cell, perhaps with the traits of a scene. */
interface BoardObject {
  shape: string;
  x: number;
  y: number;
  colour?: string;
  count?: number;
  turn?: number;
  mirrored?: boolean;
  scale?: number;
  stretch?: number;
  axis?: number;
}

type Grid = number[][];

/** A string is a picture's data URL. */
type Board = BoardObject[] | Grid | string;

type Form = "analogy" | "matrix" | "series" | "odd";

interface Example {
  input: Board;
  output: Board;
  /** Whether an empty board of it is finished. Otherwise the example is not used yet. */
  emptyMeant?: boolean;
}

/** A query of an analogy, or the one question of a puzzle. `output` or `choice` is its right answer. */
interface Question {
  /** In a puzzle, a blank sheet. */
  input: Board;
  /** The figures of an odd one out are its choices. */
  choices?: Board[];
  output?: Board;
  choice?: number;
}

/** Only an analogy has examples, and only a matrix or a series has cells. */
interface Task {
  form: Form;
  train: Example[];
  test: Question[];
  /** The rows of figures. The missing one has a board too, which is hidden. */
  cells: Board[][];
  missing: { x: number; y: number };
  /** Whether a puzzle's empty figures are finished. Otherwise it is not solved yet. */
  emptyMeant?: boolean;
}

interface TaskFile extends Omit<Question, "input"> {
  train?: Example[];
  test?: Question[];
  matrix?: (Board | null)[][];
  series?: (Board | null)[];
  odd?: Board[];
}

/** Where a board is in its task. `index` is that of the example, question or row, and `part` that of the choice or column. */
interface Place {
  role: "before" | "after" | "query" | "cell" | "choice" | "truth";
  index: number;
  part?: number;
}

/** The state of the editor that undo restores and the browser saves. An edit makes a new one. */
interface Work {
  name: string;
  /** Empty to choose it from the input. */
  world: string;
  task: Task;
  /** A program that the user wrote, which is run in place of a search. */
  program?: { text: string; world: string };
  /** A program that has been typed but not run. */
  draft?: string;
  /** Whether it was started as a sketch, whose sheets show the cells of the paper world. */
  sketched?: boolean;
  /** Its key in Kaggle's files. */
  id?: string;
  /** Its key in the set that it was picked from. */
  origin?: string;
  /** What the user is told when it is opened. */
  warning?: string;
}

/** A file, and its path within what was dropped. */
interface Source {
  path: string;
  file: Blob;
}

/** A task that the user can pick. */
interface Offer {
  name: string;
  kind?: string;
  open(): Promise<Work | SheetFile>;
}

/** A sheet to open. A task file may give its choices apart, and the right choice of each puzzle. */
interface SheetFile extends Source {
  choices?: string[];
  key?: (number | null)[];
  origin?: string;
}

/** Left, top, width and height. */
type Box = [number, number, number, number];

/** The place of one figure on a sheet, in the pixels of the page's picture. */
interface Panel {
  id: string;
  role: "figure" | "missing" | "choice";
  box: Box;
  label: string;
  /** Its figure, as the server found it. A box that the user has drawn or changed has none. */
  picture?: string;
}

interface SheetPuzzle {
  id: string;
  number: string;
  form: Form;
  /** In the order of a task file. */
  panels: Panel[];
  /** Those of a matrix as the server found it. After a correction, the panels' places decide. */
  columns?: number;
  key?: number;
}

/** The state of one page of a sheet, which undo restores and the browser saves. */
interface SheetPage {
  id: string;
  name: string;
  picture: string;
  width: number;
  height: number;
  summary: string;
  puzzles: SheetPuzzle[];
  /** The panels that are in no puzzle. */
  strays: Panel[];
  choices?: string[];
}

/** How a task's boards are drawn. The first four fields are for boards that are lists of objects. */
interface Look {
  world: string;
  scene: boolean;
  columns: number;
  rows: number;
  /** Whether the lines of the paper world's 3×3 board are drawn over pictures. */
  guides: boolean;
  /** Whether a board is one of hundreds, and so has to take little memory. */
  thumbnail?: boolean;
}

interface Editor<B> {
  element: HTMLElement;
  show(board: B): void;
}

// What follows mirrors the JSON of package web.

interface World {
  id: string;
  name: string;
  primitives: string[];
  shapes: string[];
  /** Both are 0 unless the board is fixed. */
  columns: number;
  rows: number;
}

interface Setup {
  worlds: World[];
  worksheet: { rules: { name: string; doc: string }[]; maxPuzzles: number; title: string };
}

interface Drawn {
  program: string[];
  picture: string;
  objects?: BoardObject[];
  grid?: Grid;
}

interface Answer extends Drawn {
  rival?: Drawn;
  right?: boolean;
  settle?: { input: BoardObject[]; answer: BoardObject[]; rival: BoardObject[] };
}

interface Check extends Drawn {
  fits: boolean;
}

interface Sighting {
  object: BoardObject;
  /** In shares of the picture. */
  box: Box;
  confidence: number;
  others?: { shape: string; confidence: number }[];
}

interface Verdict {
  determined: boolean;
  choice?: number;
  guess?: number;
  choices?: { score: number; program?: string[]; reason?: string }[];
  attempts?: Grid[];
  explanation?: string;
  confidence: number;
}

interface Result {
  status: "solved" | "unsolved" | "timeout";
  world: string;
  program?: string[];
  shortest: boolean;
  seconds: number;
  answers: Verdict[];
  doubts?: string[];
  stopped?: string;
  unexplained?: { example: number; message: string };
  nearest?: { program: string[]; wrong: { x: number; y: number }[][] };
}

/** After a search, `result` and `readings` are set. After a run of the user's program, `checks` and `picks` are. */
interface Outcome {
  answers: (Answer | null)[];
  result?: Result;
  readings?: Sighting[][];
  misfit?: number;
  checks?: Check[];
  picks?: number[];
}

/** One step of a program. A picture that is absent is the same as in the frame before. */
interface Frame {
  primitive: string;
  input?: string;
  memory?: string;
  output?: string;
}

interface Opened {
  name: string;
  id?: string;
  world?: string;
  task?: TaskFile;
  sheet?: { picture: string; choices?: string[]; key?: (number | null)[] };
  error?: string;
}

interface FoundPage extends Pick<SheetPage, "picture" | "width" | "height" | "summary"> {
  count: number;
  puzzles: (Pick<SheetPuzzle, "number" | "form" | "columns"> & { panels: Omit<Panel, "id">[] })[];
  strays: Omit<Panel, "id">[];
}

/** Each part is a PDF file and a picture of each page, as data URLs. */
type Worksheet = Record<"puzzles" | "key", { pdf: string; pages: string[] }>;

interface ServerEvent {
  error?: string;
  outcome?: Outcome;
  steps?: { query: number; frames: Frame[] };
  opened?: Opened;
  solutions?: Record<string, Grid[]>;
  page?: FoundPage;
  figures?: string[];
  made?: number;
  worksheet?: Worksheet;
  picture?: string;
}
