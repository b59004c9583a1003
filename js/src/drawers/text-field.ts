// A text box whose words are saved as they are typed, to what they were typed for.
import type { Controller } from "../controller/controller";
import { focused, type Part } from "../dom";
import type { Place } from "../game/tree";
import type { Command } from "../wire";

const TYPING_PAUSE_MS = 400;

interface Binding {
  /** What the words belong to, such as a turn. When it changes, the box shows the new one's. */
  subject(): unknown;
  read(): string;
  write(text: string): Command;
}

export function bindText(
  ui: Controller,
  box: HTMLInputElement | HTMLTextAreaElement,
  { subject, read, write }: Binding,
): Part {
  let draft: [Command, Place] | undefined;
  let shown: unknown;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let unsaved = 0;

  async function save(): Promise<void> {
    clearTimeout(timer);
    if (!draft) return;
    const [command, place] = draft;
    draft = undefined;
    unsaved++;
    // Words that were not taken stay in the box.
    if (await ui.store.request(command, place)) unsaved = 0;
  }

  box.oninput = () => {
    draft = [write(box.value), ui.store.place];
    clearTimeout(timer);
    timer = setTimeout(save, TYPING_PAUSE_MS);
  };
  box.onchange = box.onblur = save;
  ui.drawers.drafts.add(save);

  return {
    el: box,
    update() {
      const moved = shown !== subject();
      shown = subject();
      if (moved) {
        save();
        unsaved = 0;
      }
      if (moved || (!draft && !unsaved && focused(box) !== box)) box.value = read();
    },
  };
}
