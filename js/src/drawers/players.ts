// Who plays each side, the game's tags, and the ways to end it off the board.
import { Flag, Handshake } from "lucide";
import type { Controller } from "../controller/controller";
import { attrs, choice, field, h, type Part, row, setText, show } from "../dom";
import { capital } from "../format";
import { SIDES } from "../game/pieces";
import { UNFINISHED } from "../game/tree";
import { control, elements, updateAll } from "../panel/controls";
import type { Side } from "../wire";
import { bindText } from "./text-field";

const LEVELS = Array.from({ length: 8 }, (_, i): [string, string] => [
  `${i + 1}`,
  `Level ${i + 1}`,
]);

function tagBox(ui: Controller, name: () => string, label: string): Part {
  return bindText(ui, attrs(h("input"), { "aria-label": label, placeholder: label }), {
    subject: () => `${ui.store.tree.key} ${name()}`,
    read: () => ui.store.state.tags[name()] ?? "",
    write: (text) => ({ type: "tag", name: name(), text }),
  });
}

function sideRow(ui: Controller, side: Side): Part {
  const { store } = ui;
  const name = capital(side);
  const player = choice([["human", "Human"], ...LEVELS, ["other", ""]], (value) =>
    ui.command({ type: "player", side, level: Number(value) || null }),
  );
  const custom = player.lastChild as HTMLOptionElement;
  const [who, called] = [field(name, player), tagBox(ui, () => name, `${name}'s name`)];
  custom.disabled = true;
  return {
    el: row(who, called.el),
    update() {
      const now = store.state.players[side];
      show(who, store.can("player"));
      show(called.el, store.can("tag"));
      show(custom, now.choice === "other");
      setText(custom, now.choice === "other" ? `${now.name}` : "");
      player.value = `${now.choice}`;
      called.update();
    },
  };
}

export function playersDrawer(ui: Controller): Part {
  const { store } = ui;
  const enabled = () => store.tree.node(store.state.live[0])?.line().at(-1)?.result === UNFINISHED;
  const resigns = SIDES.map((side) =>
    control(ui, `${capital(side)} resigns`, { type: "resign", side }, { icon: Flag, enabled }),
  );
  const ends = [
    ...resigns,
    control(ui, "Agree a draw", { type: "agree" }, { icon: Handshake, enabled }),
  ];
  const sides = SIDES.map((side) => sideRow(ui, side));

  const tag = attrs(h("input"), { value: "Event", "aria-label": "Tag name" });
  tag.oninput = ui.redraw;
  const spelling = () => {
    const typed = tag.value.trim();
    return (
      Object.keys(store.state.tags).find((t) => t.toLowerCase() === typed.toLowerCase()) ?? typed
    );
  };
  const value = tagBox(ui, spelling, "Tag value");
  const tags = row(field("Tag", tag), value.el);

  return {
    el: h("div", "", ...elements(sides), tags, row(...elements(ends))),
    update() {
      updateAll([...sides, value, ...ends]);
      show(tags, store.can("tag"));
      SIDES.forEach((side, index) => {
        if (!ui.plays(side)) show(resigns[index]?.el as Element, false);
      });
    },
  };
}
