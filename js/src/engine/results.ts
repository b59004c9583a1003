// What the engine takes and gives. Each means what it does in Python.

/** A search ends at whichever limit comes first, and after one second if it has none. */
export interface Limit {
  seconds?: number;
  nodes?: number;
  /** Aborting ends the search at once, and rejects its promise. */
  signal?: AbortSignal;
}

export interface Line {
  turns: string[];
  /** The chance to win for the side to act. Only a proof gives 0 or 1. */
  score: number;
  winIn: number | null;
  lossIn: number | null;
}

export interface Analysis {
  /** Best first, and none in a finished game. */
  lines: Line[];
  depth: number;
  nodes: number;
  seconds: number;
}

export type Status = "win" | "no win" | "unknown";

interface Proof {
  status: Status;
  stoppedBy: "time" | "nodes" | null;
}

export interface Solution extends Proof {
  winIn: number | null;
  /** The opponent's turns, if the side to act is proven lost. The status is then "no win". */
  lossIn: number | null;
  /** False if the search ended before it had ruled out a quicker win or loss. */
  isShortest: boolean;
  /** An ending of full pieces that neither side can win in any number of turns. */
  isDrawn: boolean;
  line: string[];
  /** How far the search got. */
  turns: number;
}

/** The status is that of the opponent's attack. */
export interface Defence extends Proof {
  turn: string | null;
  lossIn: number | null;
}
