// The rules, laid over the board. A native dialog would centre itself off screen in VS Code.
import { Download, Printer, X } from "lucide";
import type { Controller } from "./controller";
import { attrs, button, download, draw, h, type Part, row, show, whenChanged } from "./dom";
import { rulesPage, rulesSheet } from "./rules-sheet";

const KEYS =
  "Keys: ← → step, Home and End go to the ends, ↑ ↓ change variation, Space plays the game through, " +
  "U undoes, R redoes, F flips, P presents. Tab to the squares to play with the arrows and Enter.";

export function rulesDialog(ui: Controller, behind: HTMLElement): Part {
  const sheet = h("div");
  const close = button("Close", () => ui.set({ showsRules: false }), X);
  const save = () => download("eigenstate-rules.html", rulesPage(), "text/html");
  const page = attrs(h("div", "ew-page", sheet, h("small", "", KEYS)), { tabindex: 0 });
  const buttons = row(button("Download", save, Download), button("Print", print, Printer), close);
  const el = attrs(h("div", "ew-rules", buttons, page), { role: "dialog", "aria-label": "Rules" });
  const whenToggled = whenChanged();

  function print(): void {
    el.querySelector("iframe")?.remove();
    const frame = attrs(h("iframe", "ew-unseen"), {
      srcdoc: rulesPage(),
      title: "Rules to print",
      tabindex: -1,
    });
    frame.onload = () => frame.contentWindow?.print();
    el.append(frame);
  }

  return {
    el,
    update: () =>
      whenToggled(ui.showsRules, () => {
        show(el, ui.showsRules);
        behind.inert = ui.showsRules;
        draw(sheet, ui.showsRules ? rulesSheet() : "");
        if (ui.showsRules) close.focus({ preventScroll: true });
      }),
  };
}
