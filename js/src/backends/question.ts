// Puts the session's question, if it has one, in the board's prompt.
import type { Action, Extras } from "../controller";

export const withQuestion: Extras = {
  prompt(usual, ui) {
    const { question } = ui.store.state;
    if (!question || !ui.store.can("decide")) return usual;
    if (!ui.isLive)
      return { ...usual, note: `${usual.note ?? ""} ${question.title}: ${question.text}` };
    const actions = question.choices.map(
      (choice): Action => [choice, () => ui.command({ type: "decide", choice })],
    );
    return { title: question.title, text: question.text, side: usual.side, actions };
  },
};
