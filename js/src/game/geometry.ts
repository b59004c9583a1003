// Squares and holes by name, and where they lie when drawn.
import { size } from "../../../eigen_widget/render/look.json";

export type Point = [x: number, y: number];

export const SIZE = 6;
export const BOARD = SIZE * size.square;
export const SQUARES = [..."123456"].flatMap((rank) => [..."abcdef"].map((file) => file + rank));

/** The 5 × 5 grid of a piece, row by row from the north-west; the centre is "". */
export const GRID = ["NN", "N", "", "S", "SS"].flatMap((north) =>
  ["WW", "W", "", "E", "EE"].map((east) => north + east),
);
export const HOLES = GRID.filter(Boolean);

function steps(hole: string): Point {
  const index = GRID.indexOf(hole);
  return [(index % 5) - 2, 2 - Math.floor(index / 5)];
}

function fileAndRank(square: string): Point {
  return [square.charCodeAt(0) - 97, Number(square[1]) - 1];
}

export function squareAt(file: number, rank: number): string | undefined {
  return file >= 0 && file < SIZE ? SQUARES[rank * SIZE + file] : undefined;
}

export function isDarkSquare(square: string): boolean {
  const [file, rank] = fileAndRank(square);
  return (file + rank) % 2 === 0;
}

/** The square that a hole leads to, if it is on the board. */
export function target(square: string, hole: string): string | undefined {
  const [file, rank] = fileAndRank(square);
  const [east, north] = steps(hole);
  return squareAt(file + east, rank + north);
}

export function centre(square: string, flipped: boolean): Point {
  const [file, rank] = fileAndRank(square);
  const [x, y] = [(file + 0.5) * size.square, BOARD - (rank + 0.5) * size.square];
  return flipped ? [BOARD - x, BOARD - y] : [x, y];
}

export function squareUnder([x, y]: Point, flipped: boolean): string | undefined {
  const [column, line] = [Math.floor(x / size.square), Math.floor(y / size.square)];
  return flipped ? squareAt(SIZE - 1 - column, line) : squareAt(column, SIZE - 1 - line);
}

export function holeOffset(hole: string, flipped: boolean): Point {
  const [east, north] = steps(hole);
  const pitch = flipped ? -size.pitch : size.pitch;
  return [east * pitch, -north * pitch];
}
