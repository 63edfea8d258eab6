// The types that the page's modules share. Boards and tasks have the form of a task file.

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

interface Example {
  input: Board;
  output: Board;
}

/** `output` or `choice` is the true answer, if the task's file gave one. */
interface Query {
  input: Board;
  choices?: Board[];
  output?: Board;
  choice?: number;
}

interface Task {
  train: Example[];
  test: Query[];
}

/** Where a board is in its task. `index` is that of the example or query, and `choice` is set only for that role. */
interface Place {
  role: "before" | "after" | "query" | "choice";
  index: number;
  choice?: number;
}

/** The state of the page that undo restores and the browser saves. An edit makes a new one. */
interface Work {
  name: string;
  /** Empty to choose it from the input. */
  world: string;
  task: Task;
  /** A program that the user wrote, which is run in place of a search. */
  program?: { text: string; world: string };
  /** A program that has been typed but not run. */
  draft?: string;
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
}

interface Drawn {
  program: string[];
  picture: string;
  objects?: BoardObject[];
  grid?: Grid;
}

interface Answer extends Drawn {
  rival?: Drawn;
  settle?: { input: BoardObject[]; answer: BoardObject[]; rival: BoardObject[] };
}

interface Check extends Drawn {
  fits: boolean;
}

interface Sighting {
  object: BoardObject;
  /** Left, top, width and height, as shares of the picture. */
  box: [number, number, number, number];
  confidence: number;
  others?: { shape: string; confidence: number }[];
}

interface Verdict {
  determined: boolean;
  choice?: number;
  guess?: number;
  choices?: { score: number; program?: string[] }[];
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

/** After a search, `result` and `readings` are set. After a run of the user's program, `checks` is. */
interface Outcome {
  answers: (Answer | null)[];
  result?: Result;
  readings?: Sighting[][];
  checks?: Check[];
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
  task?: Task;
  error?: string;
}

interface ServerEvent {
  error?: string;
  outcome?: Outcome;
  steps?: { query: number; frames: Frame[] };
  opened?: Opened;
  picture?: string;
}
