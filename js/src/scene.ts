// What one view shows now: the place in the game, an engine line's preview, or a set-up.
import { moveOf, type Position, pegOf, positionText, replay } from "./game/pieces";
import { positionAt } from "./game/places";
import type { Store } from "./store";
import type { Heat, Insight, Notes } from "./wire";

export interface Scene extends Position {
  /** The actions to mark as the last ones played. */
  last: string[];
  arrows: Notes["arrows"];
  marks: Notes["marks"];
  /** Empty unless it is for exactly this position. */
  insight: Insight;
  heat?: Heat;
}

export function plainScene({ pieces, side, phase }: Position, last: string[] = []): Scene {
  return { pieces, side, phase, last, arrows: [], marks: [], insight: {} };
}

export function sceneOf(store: Store, preview: string[] | undefined): Scene {
  const { turn, step } = store.place;
  const position = positionAt(store.place);
  const known = store.insight.position;
  const insight = known && known === positionText(position) ? store.insight : {};
  if (preview) {
    const turns = preview.map((text) => text.split(" "));
    const pieces = replay(position.pieces, turns.flat());
    const scene = plainScene({ ...position, pieces }, turns.at(-1));
    const move = moveOf(scene.last[0]);
    if (move) scene.arrows.push([...move, "blue"]);
    return { ...scene, insight: { lines: insight.lines, busy: insight.busy } };
  }
  const scene = plainScene(position, turn.actions.slice(0, step));
  const notes = step === turn.actions.length ? turn.data.notes : undefined;
  scene.arrows.push(...(notes?.arrows ?? []));
  scene.marks.push(...(notes?.marks ?? []));
  const { hint, lines } = insight;
  if (hint?.stage === 1) scene.marks.push([hint.turn.slice(0, 2), null, "blue"]);
  else suggest(scene, hint?.turn ?? lines?.lines[0]?.turns[0]);
  return { ...scene, insight, heat: insight.pegs ?? insight.values };
}

/** Draws a turn that is yet to be played: its move as an arrow, and its pegs as marks. */
function suggest(scene: Scene, turn = ""): void {
  const actions = turn.split(" ");
  const move = moveOf(actions[0]);
  if (move) scene.arrows.push([...move, "blue"]);
  for (const peg of actions.map(pegOf)) {
    if (peg) scene.marks.push([peg[0] === move?.[1] ? move[0] : peg[0], peg[1], "blue"]);
  }
}
