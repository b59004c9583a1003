// The rules on one page, illustrated with the board's own shapes.
import { arrow, box, face, legalCursor, look, placed, selectedCursor } from "./board/shapes";
import { centre, isDarkSquare, SQUARES } from "./game/geometry";
import { parsePieces, reach } from "./game/pieces";

const STYLE = `.ew-sheet{max-width:50em;margin:auto;line-height:1.4}
.ew-sheet h2{margin:0;font-size:1.7em}.ew-sheet h3{margin:1em 0 .2em;font-size:1.1em}
.ew-sheet p,.ew-sheet ul{margin:.3em 0}.ew-sheet ul{padding-left:1.2em;list-style:disc}
.ew-sheet>div{display:grid;grid-template-columns:repeat(auto-fit,minmax(11em,1fr));gap:0 1.6em}
.ew-sheet svg{display:block;width:100%;max-width:14em;margin:.4em 0;border-radius:.4em}`;

/** The corner a1 to c3 of a board. */
function corner(
  label: string,
  position: string,
  selected?: string,
  extra = "",
  fresh: string[] = [],
) {
  const pieces = parsePieces(position);
  const at = (square: string) => centre(square, false);
  const parts = [
    ...SQUARES.filter((s) => /[a-c][1-3]/.test(s)).map((s) =>
      box(at(s), look.size.square, `fill="${look.board[isDarkSquare(s) ? "dark" : "light"]}"`),
    ),
    ...[...pieces].map(([square, piece]) =>
      placed(
        at(square),
        face(piece, false, { fresh: piece.pegs.filter((peg) => fresh.includes(peg)) }),
      ),
    ),
    ...reach(pieces, selected).map((square) => legalCursor(at(square))),
    selected ? selectedCursor(at(selected)) : "",
  ];
  return `<svg viewBox="0 300 300 300" role="img" aria-label="${label}">${parts.join("")}${extra}</svg>`;
}

export function rulesSheet(): string {
  return `<style>${STYLE}</style><div class="ew-sheet"><h2>How to play Eigenstate</h2>
<p>Two players each have six pieces, on opposite edges of a 6 × 6 board. Dark goes first.
<b>On your turn, move one piece, then add two pegs.</b></p>
<div><section><h3>Pegs are moves</h3>
${corner("A piece with three pegs, and the three squares that it reaches", "a1:N+NNE+EE /", "a1")}
<p>A piece is a small map. The red centre is where it stands, and each peg is a square that it can
jump to. Every piece starts with one peg, a step forward.</p></section>
<section><h3>First, move</h3>
${corner("A dark piece jumps to capture a light one", "a1:N+NNEE / c3:S", undefined, arrow("a1", "c3", "green", false))}
<p>Jump one piece by one of its pegs. Nothing blocks a jump. A piece that you land on is captured,
even if it is yours. Pieces never turn or jump off the board.</p></section>
<section><h3>Then, two pegs</h3>
${corner("Two pieces, each with a new peg", "b1:N+NW c3:N+NNEE+SW /", undefined, "", ["NW", "SW"])}
<p>Put them in empty holes of your own pieces: one piece or two, moved or not. A peg may point off
the board. Pegs never come out.</p></section></div>
<h3>Two ways to win</h3><ul><li>Your opponent is <b>down to one piece</b>.</li>
<li>Both sides have <b>exactly two pieces</b>, and one of yours is <b>full</b>, with all 24 pegs.</li></ul>
<h3>Fine points</h3><ul>
<li>If you can move, you must, even onto your own piece. If that leaves you one piece, you lose.</li>
<li>If you cannot move, you pass the move and still add your pegs.</li>
<li>With fewer than two empty holes, add what fits: one peg or none.</li>
<li>A win counts at once, after any move or peg, even in the middle of a turn.</li>
<li>If a capture makes it two against two and a piece is already full, its owner wins. If both sides
have one, the player who moved wins. At any other count, a full piece does not win.</li>
<li>The rules have no draw. Players may resign or agree one, and a match between programs stops at a
stated number of turns, as unfinished.</li></ul>
<h3>Notation</h3><p><b>c1-c2</b> is a move, and <b>c2xd3</b> a capture. <b>c2:NE</b> is a peg in the piece on c2,
one step north (towards rank 6) and one east (towards file f).</p>
<p><small>Eigenstate was designed by Martin Grider, and is published as Thrive.</small></p></div>`;
}

export function rulesPage(): string {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>How to play Eigenstate</title>
<meta name="viewport" content="width=device-width"><style>@page{margin:16mm}
body{font:10.5pt system-ui,sans-serif;color:#22262e}</style>${rulesSheet()}</html>`;
}
