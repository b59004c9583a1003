// Judges a second try at a mistake. It accepts what Python's `judge_attempt` accepts.
import { practice as LIMITS } from "../../../eigen_widget/shared.json";
import type { Engine } from "../engine";
import { capital } from "../format";
import { moveOf, other, type Position, positionText, winnerOf } from "../game/pieces";
import { judgementOf, type StoredEvaluation } from "../record/analysis";
import type { Reason } from "../wire";
import { Walk } from "./review/walk";
import { after, isSame, moveIn } from "./turns";

export interface Exercise {
  /** Where the player starts: after the move, if only the pegs were wrong. */
  position: string;
  title: string;
  goal: string;
  /** The rest of the better turn, and of the one that was played. */
  better: string;
  played: string;
  /** Whether the better turn wins by force. */
  isWin: boolean;
  /** What the review found against the turn that was played. */
  reasons: Reason[];
}

export interface Attempt {
  isAccepted: boolean;
  text: string;
  /** The turn that punishes a wrong try. */
  reply?: string;
  reasons: Reason[];
}

export async function judgeAttempt(
  engine: Engine,
  position: Position,
  exercise: Exercise,
  turn: string,
  signal?: AbortSignal,
): Promise<Attempt> {
  const { better, played, isWin, reasons } = exercise;
  if (isSame(turn, better)) return { isAccepted: true, text: "Right.", reasons: [] };
  const [limit, reached] = [{ nodes: LIMITS.nodes, signal }, after(position, turn)];
  const walk = new Walk(
    engine,
    [
      { turn: "", position },
      { turn, position: reached },
    ],
    limit,
  );
  await walk.step();
  await walk.step();
  const found = walk.evaluations()[1] as StoredEvaluation;
  const [[reply], kept] = [found.best, position.side === "dark" ? found.score : 1 - found.score];
  const fault = () =>
    faultOf(position, [turn, ...found.best.slice(0, LIMITS.maxRefutation)], kept, isWin);
  if (isSame(turn, played)) {
    const shown = reasons.length ? reasons : [fault()];
    const text = ["That is what was played.", ...shown.map((reason) => reason.text)].join(" ");
    return { isAccepted: false, text, reply, reasons: shown };
  }
  const good = { isAccepted: true, text: `Good: that does as well as ${better}.`, reasons: [] };
  if (kept === 1) return good;
  const scores = await engine.scoreTurns(positionText(position), [better, turn, played], limit);
  const [best, own, old] = [isWin ? 1 : scores[0], scores[1], scores[2]] as [
    number,
    number,
    number,
  ];
  // A try is near the best if it is within half of what the mistake lost, and within these bounds.
  const [least, most] = LIMITS.near as [number, number];
  const isNear = best - own <= Math.min(Math.max((best - old) / 2, least), most);
  if (isNear && kept > 0 && !judgementOf(found.moveLoss + found.pegLoss)) return good;
  const why = fault();
  return { isAccepted: false, text: `There is better. ${why.text}`, reply, reasons: [why] };
}

/** A page has not Python's full reasons, so it says only what a proof or the reply itself shows. */
function faultOf(position: Position, line: string[], kept: number, wasWin: boolean): Reason {
  const [turn = "", reply = ""] = line;
  const [foe, reached] = [capital(other(position.side)), after(position, turn)];
  const [origin = "", target = ""] = moveOf(moveIn(reply)) ?? [];
  const reason = (kind: string, text: string): Reason => {
    return { kind, text, line, arrows: origin ? [[origin, target, "red"]] : [], marks: [] };
  };
  if (winnerOf(reached)) return reason("allows a win", "That loses at once.");
  if (!kept) return reason("allows a win", `${foe} can now force a win, starting with ${reply}.`);
  const takes = reached.pieces.get(target)?.side === position.side ? `, taking ${target}` : "";
  const missed = wasWin ? "There is a forced win here. " : "";
  return reason("reply", `${missed}${foe} would answer ${reply}${takes}.`);
}
