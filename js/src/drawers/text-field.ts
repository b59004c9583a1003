// A text box whose words are saved as they are typed, to the turn that they were typed for.
import type { Controller } from "../controller";
import { focused } from "../dom";
import type { Place } from "../game/tree";
import type { Command } from "../wire";

const TYPING_PAUSE_MS = 700;

/** Returns the function that keeps the box up to date with the game. */
export function bindText(
  ui: Controller,
  box: HTMLInputElement | HTMLTextAreaElement,
  read: () => string,
  write: (text: string) => Command,
): () => void {
  let draft: Place | undefined;
  let shown: Place | undefined;
  let timer: number | undefined;
  let unsaved = 0;

  async function save(): Promise<void> {
    clearTimeout(timer);
    if (!draft) return;
    const place = draft;
    draft = undefined;
    unsaved++;
    // Words that Python did not take stay in the box.
    if (await ui.store.request(write(box.value), place)) unsaved = 0;
  }

  box.oninput = () => {
    draft ??= ui.store.place;
    clearTimeout(timer);
    timer = setTimeout(save, TYPING_PAUSE_MS);
  };
  box.onchange = box.onblur = save;

  return () => {
    const { place } = ui.store;
    const moved = shown?.turn !== place.turn;
    shown = place;
    if (moved) {
      save();
      unsaved = 0;
    }
    if (moved || (!draft && !unsaved && focused(box) !== box)) box.value = read();
  };
}
