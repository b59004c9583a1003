// The rules, laid over the board. A native dialog would centre itself off screen in VS Code.
import { Download, Printer, X } from "lucide";
import type { Controller } from "./controller/controller";
import {
  attrs,
  button,
  download,
  draw,
  focused,
  h,
  type Part,
  row,
  setText,
  show,
  whenChanged,
} from "./dom";
import { rulesPage, rulesSheet } from "./rules-sheet";

const KEYS =
  "Keys: ← → step, Home and End go to the ends, ↑ ↓ change variation, Space plays the game through, " +
  "U undoes, R redoes, F flips, P presents. Tab to the squares to play with the arrows and Enter.";

/** How long a browser may take to begin printing before it is taken to have refused. */
const PRINT_MS = 400;

export function rulesDialog(ui: Controller, behind: HTMLElement): Part {
  const sheet = h("div");
  const close = button("Close", () => ui.drawers.showRules(false), X);
  const save = () => download("eigenstate-rules.html", rulesPage(), "text/html");
  const page = attrs(h("div", "ew-page", sheet, h("small", "", KEYS)), { tabindex: 0 });
  const news = attrs(h("small"), { "aria-live": "polite" });
  const buttons = row(
    news,
    button("Download", save, Download),
    button("Print", print, Printer),
    close,
  );
  const el = attrs(h("div", "ew-rules", buttons, page), {
    role: "dialog",
    "aria-label": "Rules",
    hidden: "",
  });
  const whenToggled = whenChanged();
  let opener: HTMLElement | null = null;

  function print(): void {
    el.querySelector("iframe")?.remove();
    const frame = attrs(h("iframe", "ew-unseen"), {
      srcdoc: rulesPage(),
      title: "Rules to print",
      tabindex: -1,
    });
    frame.onload = () => {
      // VS Code's sandbox ignores the call without a word.
      const instead = setTimeout(() => {
        save();
        setText(news, "Printing is not allowed here. Open the saved file, and print that.");
      }, PRINT_MS);
      frame.contentWindow?.addEventListener("beforeprint", () => clearTimeout(instead));
      frame.contentWindow?.print();
    };
    el.append(frame);
  }

  return {
    el,
    update: () =>
      whenToggled(ui.drawers.showsRules, () => {
        if (ui.drawers.showsRules) opener = focused(el) as HTMLElement | null;
        show(el, ui.drawers.showsRules);
        behind.inert = ui.drawers.showsRules;
        draw(sheet, ui.drawers.showsRules ? rulesSheet() : "");
        setText(news, "");
        (ui.drawers.showsRules ? page : opener)?.focus({ preventScroll: true });
        if (!ui.drawers.showsRules) return;
        page.scrollTop = 0;
        buttons.scrollIntoView({ block: "nearest" });
      }),
  };
}
