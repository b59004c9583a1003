// Errors and other news. The latest always takes the place of the one before.
import { X } from "lucide";
import type { Controller } from "../controller/controller";
import { attrs, h, iconButton, type Part, setText, show } from "../dom";

export function notice(ui: Controller): Part {
  const text = attrs(h("span"), { role: "alert" });
  const dismiss = iconButton(
    "Dismiss",
    () => {
      ui.drawers.dismissNotice();
      ui.redraw();
    },
    X,
  );
  const el = h("div", "ew-notice", text, dismiss);
  return {
    el,
    update() {
      const { notice } = ui.store.state;
      const news = notice && notice.id !== ui.drawers.dismissedNotice ? notice : undefined;
      show(el, news);
      attrs(el, { "data-error": news?.isError ? "" : null });
      setText(text, news?.text ?? "");
    },
  };
}
