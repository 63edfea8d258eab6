// The types that the page's modules share. Boards and tasks have the form of a task file.

/** A shape in a cell, perhaps with the traits of a scene. */
interface Thing {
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
type Board = Thing[] | Grid | string;

interface Example {
  input: Board;
  output: Board;
}

/** The output and the choice are the truth, where a task file gave it. */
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

/** Where a board is in its task. Only a choice has a `choice`. */
interface Place {
  role: "before" | "after" | "query" | "choice";
  index: number;
  choice?: number;
}

/** All that undo brings back. It is never changed in place. */
interface Work {
  name: string;
  /** Empty to choose it from the input. */
  world: string;
  task: Task;
  /** The user's own, which is run in place of a search. */
  program?: { text: string; world: string };
  /** A program that has been typed but not run. */
  draft?: string;
}

/** How a task's boards are drawn: lists by which world, as a scene or not, and on how many cells. */
interface Look {
  world: string;
  scene: boolean;
  columns: number;
  rows: number;
  /** Whether pictures are shown with the paper world's cells. */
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
  objects?: Thing[];
  grid?: Grid;
}

interface Answer extends Drawn {
  rival?: Drawn;
  settle?: { input: Thing[]; answer: Thing[]; rival: Thing[] };
}

interface Check extends Drawn {
  fits: boolean;
}

interface Sighting {
  object: Thing;
  /** Left, top, width and height, as shares of the picture. */
  box: [number, number, number, number];
  confidence: number;
  others?: { shape: string; confidence: number }[];
}

interface Verdict {
  determined: boolean;
  choice?: number;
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

/** A search has a result and readings, and the user's own program has checks. */
interface Outcome {
  answers: (Answer | null)[];
  result?: Result;
  readings?: Sighting[][];
  checks?: Check[];
}

/** A set that is absent is as in the frame before. One that is empty holds nothing. */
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
