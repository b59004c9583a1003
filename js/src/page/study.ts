// A file of several games as chapters, as Python's `Study` reads it.
import type { GameData } from "../game/tree";
import { RecordError } from "../record/errors";
import { readRecords } from "../record/reader";
import type { ChapterData } from "../wire";

export interface Chapter extends ChapterData {
  game: GameData;
}

export interface Study {
  title: string;
  chapters: Chapter[];
  /** Why each bad game does not read. */
  errors: RecordError[];
  /** Whether the file is one plain game, with no study's headings and no errors. */
  isOneGame: boolean;
}

/** Throws only if no game reads. */
export function readStudy(text: string): Study {
  const study: Study = { title: "", chapters: [], errors: [], isOneGame: false };
  let hasHeadings = false;
  for (const game of readRecords(text)) {
    if (game instanceof RecordError) {
      study.errors.push(game);
      continue;
    }
    const [title, name, question] = ["study", "chapter", "question"].map((tag) => take(game, tag));
    study.title ||= title ?? "";
    hasHeadings ||= Boolean(title || name || question);
    if (game.tags.Chapters === "0" && !game.nodes[0]?.children.length) continue;
    const introduction = game.nodes[0]?.notes?.comment ?? "";
    const words = { introduction, isQuestion: Boolean(question), question: question || undefined };
    study.chapters.push({ title: name || titleOf(game), ...words, game });
  }
  if (!study.chapters.length) throw study.errors[0] ?? new RecordError("this study has no chapter");
  study.isOneGame = study.chapters.length === 1 && !study.errors.length && !hasHeadings;
  return study;
}

function take({ tags }: GameData, lower: string): string | undefined {
  const name = Object.keys(tags).find((tag) => tag.toLowerCase() === lower) ?? "";
  const value = tags[name];
  delete tags[name];
  return value;
}

function titleOf({ tags: { Title, Dark, Light, Event }, nodes }: GameData): string {
  const players = (Dark || Light) && `${Dark || "Dark"} – ${Light || "Light"}`;
  return Title || players || Event || (nodes[0]?.children.length ? "A game" : "A position");
}
