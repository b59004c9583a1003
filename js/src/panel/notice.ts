// Errors and other news, from Python or about it.
import { X } from "lucide";
import type { Controller } from "../controller";
import { attrs, button, h, iconButton, type Part, setText, show } from "../dom";
import { saveRecord } from "../drawers/more";

const KERNEL = {
  ready: "",
  silent: "While the kernel is busy or gone, you can still step through the game and save it.",
  gone: "With the kernel gone, you can still step through the game and save it.",
};

export function notice(ui: Controller): Part {
  const text = attrs(h("span"), { role: "alert" });
  const save = button("Save record", () => saveRecord(ui));
  let dismissed = "";
  const dismiss = () => {
    dismissed = key();
    ui.set({ note: "" });
  };
  const key = () => JSON.stringify([ui.store.link, ui.store.state.notice]);
  const el = h("div", "ew-notice", text, save, iconButton("Dismiss", dismiss, X));
  return {
    el,
    update() {
      const { link: kernel, state } = ui.store;
      const news = KERNEL[kernel] || state.notice?.text || "";
      if (!news) dismissed = "";
      const words = ui.note || (news && key() !== dismissed ? news : "");
      show(el, words);
      show(save, !ui.note && KERNEL[kernel]);
      attrs(el, {
        "data-error": !ui.note && (KERNEL[kernel] || state.notice?.isError) ? "" : null,
      });
      setText(text, words);
    },
  };
}
