// Records and positions in and out. Files go through the browser, so a remote kernel works too.
import { ClipboardPaste, Copy, Download, FolderOpen, PencilRuler } from "lucide";
import type { Controller } from "../controller";
import { attrs, button, download, h, type Part, row } from "../dom";
import { positionText } from "../game/pieces";

/** In base 64, this still fits the 10 MiB that a Jupyter server takes in one message. */
const MOST_BYTES = 5_000_000;
const TOO_LARGE = "The board opens records of up to 5 MB. Read a larger file with ew.load_all.";

function record({ store }: Controller): string {
  return store.record();
}

export function saveRecord(ui: Controller): void {
  const { Dark, Light } = ui.store.state.tags;
  const name = [Dark, Light]
    .filter(Boolean)
    .join("-")
    .replace(/[^\p{L}\p{N}-]+/gu, "_");
  download(`${name.slice(0, 60) || "game"}.eigen`, record(ui), "application/octet-stream");
}

export function saveButton(ui: Controller): HTMLElement {
  return button("Save record", () => saveRecord(ui), Download);
}

export function moreDrawer(ui: Controller): Part {
  const label = "Paste a position or a record";
  const box = attrs(h("textarea"), {
    "aria-label": label,
    placeholder: label,
    rows: 2,
    spellcheck: false,
  });
  const picker = attrs(h("input"), { type: "file", hidden: "", "aria-label": "Record file" });

  async function open(source: { text: string } | { data: string }): Promise<void> {
    ui.note = "";
    if (await ui.store.request({ type: "open", ...source })) {
      box.value = "";
      ui.openDrawer(undefined);
    }
  }

  function load(): void {
    if (new Blob([box.value]).size > MOST_BYTES) ui.set({ note: TOO_LARGE });
    else if (box.value.trim()) open({ text: box.value });
    else ui.set({ note: `${label} in the box first.` });
  }

  picker.onchange = () => {
    const file = picker.files?.[0];
    const reader = new FileReader();
    reader.onload = () => open({ data: `${reader.result}`.split(",")[1] ?? "" });
    reader.onerror = () => ui.set({ note: `${file?.name} could not be read.` });
    if (file && file.size > MOST_BYTES) ui.set({ note: TOO_LARGE });
    else if (file) reader.readAsDataURL(file);
    picker.value = "";
  };

  async function copy(text: string): Promise<void> {
    box.value = text;
    try {
      await navigator.clipboard.writeText(text);
      ui.set({ note: "Copied." });
    } catch {
      box.focus();
      box.select();
      ui.set({ note: "This page may not use the clipboard: copy the selected text." });
    }
  }

  return {
    el: h(
      "div",
      "",
      row(
        button("Open record", () => picker.click(), FolderOpen),
        saveButton(ui),
      ),
      row(
        button("Copy position", () => copy(positionText(ui.scene)), Copy),
        button("Copy record", () => copy(record(ui)), Copy),
      ),
      box,
      row(
        button("Load", load, ClipboardPaste),
        button("Set up position", () => ui.editSetup(true), PencilRuler),
      ),
      picker,
    ),
    update() {},
  };
}
