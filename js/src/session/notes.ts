// Changes to what is written on a turn.
import type { ArrowData, Draw, MarkData, Notes } from "../wire";

export const NO_NOTES: Notes = {
  before: "",
  comment: "",
  glyph: "",
  arrows: [],
  marks: [],
  evaluation: null,
  commands: "",
};

const STORED_ANALYSIS = /\s*\[%(?:eval|why)\b[^\]]*\]/g;

export function withoutAnalysis(notes: Notes): Notes {
  const commands = notes.commands.replace(STORED_ANALYSIS, "").trim();
  return { ...notes, evaluation: null, commands };
}

const joined = (first: string, second: string) =>
  first === second ? first : [first, second].filter(Boolean).join(" ");

function united<Shape>(first: Shape[], second: Shape[]): Shape[] {
  return [...new Map([...first, ...second].map((shape) => [`${shape}`, shape])).values()];
}

/** Both sets of notes, for two nodes that turn out to be the same turn. */
export function merged(first: Notes, second: Notes): Notes {
  return {
    ...first,
    before: joined(first.before, second.before),
    comment: joined(first.comment, second.comment),
    glyph: first.glyph || second.glyph,
    arrows: united(first.arrows, second.arrows),
    marks: united(first.marks, second.marks),
    evaluation: first.evaluation ?? second.evaluation,
    commands: joined(first.commands, second.commands),
  };
}

function toggled<Shape extends ArrowData | MarkData>(now: Shape[], drawn: Shape, erases: boolean) {
  const others = now.filter((shape) => shape[0] !== drawn[0] || shape[1] !== drawn[1]);
  if (!erases && others.length < now.length) return now;
  return now.some((shape) => `${shape}` === `${drawn}`) ? others : [...others, drawn];
}

export function drawn(notes: Notes, { square, target, hole, color, erases }: Draw): Notes {
  return target
    ? { ...notes, arrows: toggled(notes.arrows, [square, target, color], erases) }
    : { ...notes, marks: toggled(notes.marks, [square, hole ?? null, color], erases) };
}
