// How a set of tasks stands: a table to choose from, and the same as text to hand in.
import { Copy, Download } from "lucide";
import { counted } from "../analysis/wording";
import { attrs, button, download, h, type Part, setText, whenChanged } from "../dom";
import { CopyBox } from "./copying";
import type { Attempts } from "./progress";
import type { TaskStore } from "./task-store";

const NOT_KEPT = "This browser keeps nothing for this page: save the summary before you leave.";

function standing({ solution, misses, hints }: Attempts): string {
  const costs = [misses && counted(misses, "wrong answer"), hints && counted(hints, "hint")];
  const cost = costs.filter(Boolean).join(" and ");
  if (solution) return cost ? `Solved, after ${cost}` : "Solved at the first try";
  return cost ? `Not solved, after ${cost}` : "Not tried";
}

export function summary(set: TaskStore, title: string): Part {
  const [{ progress }, titles] = [set, set.tasks.map((task) => task.title)];
  const score = () => `${progress.solvedCount} of ${titles.length} solved`;
  const [heading, list, note] = [h("h2"), h("ol"), attrs(h("p"), { "aria-live": "polite" })];
  const name = attrs(h("input"), { autocomplete: "name", maxlength: 100 });
  const box = new CopyBox("Summary");
  const whenStandingChanges = whenChanged();
  name.value = progress.name;
  name.oninput = () => progress.set({ name: name.value });

  function asText(): string {
    const lines = titles.map((task, index) => {
      const attempts = progress.of(index);
      const line = `${index + 1}. ${task}: ${standing(attempts)}`;
      return attempts.solution ? `${line}\n   ${attempts.solution}` : line;
    });
    const head = [
      title,
      progress.name && `Name: ${progress.name}`,
      new Date().toLocaleString(),
      score(),
    ];
    return `${head.filter(Boolean).join("\n")}\n\n${lines.join("\n")}\n`;
  }

  function row(task: string, index: number): HTMLElement {
    const attempts = progress.of(index);
    const open = button(task, () => {
      set.attempt(() => set.choose(index));
      document.querySelector<HTMLElement>(".eigen-board")?.focus();
    });
    return attrs(h("li", attempts.solution && "solved", open, h("span", "", standing(attempts))), {
      "aria-current": index === set.number ? "step" : null,
    });
  }

  const fileName = () =>
    `${progress.name.trim().replace(/[^\p{L}\p{N}]+/gu, "_") || "summary"}.txt`;
  const handIn = h(
    "div",
    "controls",
    h("label", "", "Your name", name),
    button("Copy summary", async () => setText(note, await box.copy(asText(), "Copied.")), Copy),
    button("Save summary", () => download(fileName(), asText(), "text/plain"), Download),
  );
  return {
    el: attrs(h("section", "summary", heading, list, handIn, box.el, note), {
      "aria-label": "Summary",
    }),
    update() {
      const key = JSON.stringify([set.number, titles.map((_, at) => progress.of(at))]);
      whenStandingChanges(key, () => {
        setText(heading, `Summary: ${score()}`);
        list.replaceChildren(...titles.map(row));
        setText(note, progress.isKept ? "" : NOT_KEPT);
      });
    },
  };
}
