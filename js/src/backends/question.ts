// Puts the session's question, if it has one, in the board's prompt.
import type { Extras, PromptButton } from "../controller/controller";

export const withQuestion: Extras = {
  prompt(usual, ui) {
    const { question } = ui.store.state;
    if (!question || !ui.store.can("decide")) return usual;
    if (!ui.isLive)
      return { ...usual, note: `${usual.note ?? ""} ${question.title}: ${question.text}` };
    const buttons = question.choices.map(
      (choice): PromptButton => [choice, () => ui.command({ type: "decide", choice })],
    );
    return { title: question.title, text: question.text, side: usual.side, buttons };
  },
};
