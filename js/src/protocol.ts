// What Python sends (render/tree_data.py, widgets/) and what it accepts (widgets/requests.py).

export type Side = "dark" | "light";
/** What happens next, or the rule by which the side has won. */
export type Phase = "move" | "peg1" | "peg2" | "capture" | "full piece";
export type Pen = "green" | "red" | "blue" | "yellow";
export type Layer = "threats" | "pegs";
export type Judgement = "inaccuracy" | "mistake" | "blunder";
/** A node's id, and how many of its actions have been played. */
export type PlaceData = [node: number, step: number];

export interface Evaluation {
  score: number;
  best: string[];
  moveLoss: number;
  pegLoss: number;
  judgement: Judgement | null;
  source: string;
}

export interface Notes {
  before: string;
  comment: string;
  glyph: string;
  arrows: [origin: string, target: string, pen: Pen][];
  marks: [square: string, hole: string | null, pen: Pen][];
  evaluation: Evaluation | null;
  /** The notes as a record writes them, before and after the turn. */
  written: [string, string];
}

export interface NodeData {
  parent: number | null;
  children: number[];
  turn: string;
  next: `${Side} ${Phase}`;
  notes?: Notes;
}

export interface Snapshot {
  serial: number;
  epoch: number;
  start: string;
  nodes: Record<string, NodeData>;
}

export interface GameData {
  header: string;
  tags: Record<string, string>;
  result: string;
  /** How the game ended, if not on the board. */
  declared: string | null;
}

export interface PuzzleData {
  title: string;
  goal: string;
  status: "open" | "checking" | "solved" | "wrong" | "unknown";
  message: string;
  index: number;
  count: number;
}

export interface State extends GameData {
  epoch: number;
  changes: Record<string, NodeData>;
  revision: number;
  jumps: number;
  place: PlaceData;
  guide: string | null;
  canUndo: boolean;
  canRedo: boolean;
  players: Record<Side, { choice: "human" | "other" | number; name: string | null }>;
  live: PlaceData;
  thinking: string | null;
  paused: boolean;
  analysis: boolean;
  layer: Layer | null;
  reviewing: string | null;
  notice: { text: string; isError: boolean } | null;
  answers: Record<string, [id: number, done: boolean]>;
  puzzle?: PuzzleData;
}

export interface Line {
  /** Dark's chance to win. */
  score: number;
  /** Turns to a proven win: positive for dark. */
  forced: number | null;
  turns: string[];
}

export interface Heat {
  cells: Record<string, [color: string, label: string, fraction: number]>;
  label: string;
  range: [string, string];
}

export interface Threats {
  control: Record<Side, Record<string, number>>;
  attacked: string[];
  undefended: string[];
  /** From a peg, such as "c2:NE", to the square that it would attack. */
  onePegAway: Record<string, string>;
}

/** What Python knows about one position. */
export interface Insight {
  position?: string;
  busy?: Partial<Record<"lines" | "pegs" | "hint", string>>;
  lines?: { depth: number; lines: Line[] };
  pegs?: Heat;
  values?: Heat;
  threats?: Threats;
  hint?: { turn: string; stage: 1 | 2 };
}

export type Request =
  | { type: "go" | "undo" | "redo" | "new" | "hint" | "agree" | "playon" }
  | { type: "promote" | "mainline" | "delete" | "correct" }
  | { type: "play"; actions: string }
  | { type: "line"; actions: string; shown: number }
  | { type: "open"; text?: string; data?: string }
  | { type: "setup"; text: string; analyse: boolean }
  | { type: "annotate"; note: "comment" | "comment_before" | "glyph"; text: string }
  | { type: "draw"; square: string; target?: string; hole?: string; color: Pen; erases: boolean }
  | { type: "tag"; name: string; text: string }
  | { type: "resign"; side: Side }
  | { type: "player"; side: Side; level: number | null }
  | { type: "pause" | "flip" | "analysis" | "review"; on: boolean }
  | { type: "layer"; layer: Layer | "" }
  | { type: "next"; by: number };
