// Reads `.eigen` records as Python's `eigen_widget.record` does, file for file. Only pages need it.
import type { GameData } from "../game/data";
import { byteLines, textLines } from "./decoding";
import { RecordError } from "./errors";
import { games } from "./lexer";
import { parse } from "./parser";
import { compile } from "./pattern";
import { sources } from "./patterns.json";

const { STARTS_LIKE_A_POSITION, ENDS_LIKE_A_POSITION } = compile(sources);

/** A record's text, or a file's bytes with a character for each. */
export type Source = { text: string } | { bytes: string };

/** Each game in turn, or the error that it has. */
export function* readRecords(source: Source): Generator<GameData | RecordError> {
  let isEmpty = true;
  for (const tokens of games("text" in source ? textLines(source.text) : byteLines(source.bytes))) {
    try {
      yield parse(tokens);
    } catch (error) {
      if (!(error instanceof RecordError)) throw error;
      yield error;
    }
    isEmpty = false;
  }
  if (isEmpty) throw new RecordError("there is no game here: the record is empty");
}

/** Either end is enough, so that a mistyped position gets a position's error. */
export function isPosition(text: string): boolean {
  const starts = STARTS_LIKE_A_POSITION.match(text.slice(0, 200));
  return !text.includes("[") && Boolean(starts ?? ENDS_LIKE_A_POSITION.search(text.slice(-200)));
}

/** The first game of a text. */
export function readRecord(text: string): GameData {
  const [game] = readRecords({ text });
  if (game instanceof RecordError) throw game;
  return game as GameData;
}
