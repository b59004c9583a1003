// Judges an answer to a puzzle by proof, in the words of Python's `judge`.
import { judge as LIMITS } from "../../../eigen_widget/shared.json";
import type { Engine } from "../engine";
import { capital, counted } from "../format";
import { moveOf, other, type Position, positionText, winnerOf } from "../game/pieces";
import { after, moveIn, pegsOf } from "./turns";

/** `reply` is the longest defence to a right answer, or refutes a wrong one. */
export interface Verdict {
  status: "solved" | "correct" | "wrong" | "unknown";
  reply: string | null;
  explanation: string;
}

const verdict = (
  status: Verdict["status"],
  reply: string | null,
  explanation: string,
): Verdict => ({
  status,
  reply,
  explanation,
});

function howWon({ side, phase }: Position): string {
  return phase === "capture"
    ? `${other(side)} is down to one piece`
    : `${side} has a full piece at two against two`;
}

/** Proves an answer to a puzzle right or wrong, and finds the defender's reply. */
export class Judge {
  constructor(
    private readonly engine: Engine,
    private readonly signal?: AbortSignal,
  ) {}

  /** The rest of a turn that wins within so many turns, if one is found. */
  async hint(
    position: Position,
    turns: number,
    seconds = LIMITS.proofSeconds,
  ): Promise<string | undefined> {
    return (await this.solve(position, turns, seconds)).line[0];
  }

  /** For a side that must win within `turnsLeft`, this turn included. */
  async judge(before: Position, turn: string, turnsLeft: number): Promise<Verdict> {
    const [position, left, foe] = [after(before, turn), turnsLeft - 1, other(before.side)];
    const winner = winnerOf(position);
    if (winner === before.side) return verdict("solved", null, `Solved: ${howWon(position)}.`);
    if (winner) return verdict("wrong", null, `That loses: ${howWon(position)}.`);
    if (!left) return this.wrong(before, turn, left, await this.naturalReply(position));
    const defence = await this.defend(position, left, LIMITS.proofSeconds);
    if (defence.status === "unknown" || !defence.turn) {
      return verdict("unknown", null, "The solver ran out of time before it could tell.");
    }
    const { lossIn } = defence;
    const natural = await this.naturalReply(position);
    const outlasts = await this.outlasts(position, natural, lossIn === null ? left : lossIn - 1);
    const reply = outlasts ? natural : defence.turn;
    if (lossIn === null) return this.wrong(before, turn, left, reply);
    if (winnerOf(after(position, reply))) {
      const why = `Solved: ${foe} must move, and every move loses by capturing its own piece.`;
      return verdict("solved", reply, why);
    }
    const goal = lossIn === 1 ? "this turn" : `in ${lossIn} turns`;
    return verdict("correct", reply, `Right. ${capital(foe)} plays ${reply}. Win ${goal}.`);
  }

  private async wrong(before: Position, turn: string, left: number, reply: string) {
    const position = after(before, turn);
    const [foe, move] = [position.side, moveIn(turn)];
    let why = left
      ? `${capital(foe)} defends with ${reply}, and you cannot win in time.`
      : `That does not end the game, and ${foe} gets to play ${reply}.`;
    if (winnerOf(after(position, reply)) === foe) why = `${capital(foe)} plays ${reply} and wins.`;
    else if ((await this.defend(position, left + 1, LIMITS.explanationSeconds)).status === "win") {
      why = `That wins too, but not within ${counted(left + 1, "turn")}: ${foe} holds on with ${reply}.`;
    }
    const hasBoth = move && moveOf(move) && pegsOf(turn).length;
    if (hasBoth && (await this.hint(after(before, move), left + 1, LIMITS.explanationSeconds))) {
      why = `The move is right, but the pegs are not. ${why}`;
    }
    return verdict("wrong", reply, why);
  }

  /** The solver's replies are sound but arbitrary, so a short search proposes a natural one first. */
  private async naturalReply(position: Position): Promise<string> {
    const limit = { nodes: LIMITS.replyNodes, signal: this.signal };
    return (await this.engine.analyze(positionText(position), limit)).lines[0]?.turns[0] as string;
  }

  /** Whether the side that is solving has no win within so many turns after a reply. */
  private async outlasts(position: Position, reply: string, turns: number): Promise<boolean> {
    const next = after(position, reply);
    if (winnerOf(next) || !turns) return winnerOf(next) !== other(position.side);
    return (await this.solve(next, turns, LIMITS.proofSeconds)).status === "no win";
  }

  private solve(position: Position, turns: number, seconds: number) {
    return this.engine.solve(positionText(position), { turns, seconds, signal: this.signal });
  }

  private defend(position: Position, turns: number, seconds: number) {
    return this.engine.defend(positionText(position), { turns, seconds, signal: this.signal });
  }
}
