// Who plays each side, the game's tags, and the ways to end it off the board.
import { Flag, Handshake } from "lucide";
import type { Controller } from "../controller";
import {
  attrs,
  button,
  capital,
  choice,
  enable,
  field,
  h,
  type Part,
  row,
  setText,
  show,
} from "../dom";
import { SIDES } from "../game/pieces";
import { bindText } from "./text-field";

const LEVELS = Array.from({ length: 8 }, (_, i): [string, string] => [
  `${i + 1}`,
  `Level ${i + 1}`,
]);

export function playersDrawer(ui: Controller): Part {
  const refreshers: (() => void)[] = [];

  function tagBox(name: () => string, label: string): HTMLInputElement {
    const box = attrs(h("input"), { "aria-label": label, placeholder: label });
    refreshers.push(
      bindText(
        ui,
        box,
        () => ui.store.state.tags[name()] ?? "",
        (text) => ({ type: "tag", name: name(), text }),
      ),
    );
    return box;
  }

  const ends = [button("Agree a draw", () => ui.command({ type: "agree" }), Handshake)];
  const sides = SIDES.map((side) => {
    const name = capital(side);
    const player = choice([["human", "Human"], ...LEVELS, ["other", ""]], (value) =>
      ui.command({ type: "player", side, level: Number(value) || null }),
    );
    const custom = player.lastChild as HTMLOptionElement;
    custom.disabled = true;
    refreshers.push(() => {
      const now = ui.store.state.players[side];
      show(custom, now.choice === "other");
      setText(custom, now.choice === "other" ? `${now.name}` : "");
      if (!ui.store.waiting) player.value = `${now.choice}`;
    });
    ends.splice(
      -1,
      0,
      button(`${name} resigns`, () => ui.command({ type: "resign", side }), Flag),
    );
    return row(
      field(name, player),
      tagBox(() => name, `${name}'s name`),
    );
  });

  const tag = attrs(h("input"), { value: "Event", "aria-label": "Tag name" });
  tag.oninput = ui.redraw;
  const spelling = () => {
    const typed = tag.value.trim();
    return (
      Object.keys(ui.store.state.tags).find((t) => t.toLowerCase() === typed.toLowerCase()) ?? typed
    );
  };

  return {
    el: h("div", "", ...sides, row(field("Tag", tag), tagBox(spelling, "Tag value")), row(...ends)),
    update() {
      for (const refresh of refreshers) refresh();
      for (const end of ends) enable(end, ui.store.state.result === "*");
    },
  };
}
