// Records and positions in and out. Files go through the browser, so a remote kernel works too.
import {
  ClipboardPaste,
  Copy,
  Download,
  FileText,
  FolderOpen,
  Gamepad2,
  PencilRuler,
  Plus,
} from "lucide";
import { autosaverOf, sayIfOlder } from "../autosave/autosaver";
import { recentGames } from "../autosave/recent-games";
import type { Controller } from "../controller/controller";
import { attrs, button, download, h, type Part, row, setText, show } from "../dom";
import { positionText } from "../game/pieces";
import { control, elements, updateAll } from "../panel/controls";
import { linkIn, readLink } from "../record/link";
import type { Open } from "../wire";
import { fileOpener } from "./open-file";

/** In base 64, this still fits the 10 MiB that a Jupyter server takes in one message. */
const MAX_BYTES = 5_000_000;
const TOO_LARGE = "The board opens records of up to 5 MB. Read a larger file with ew.load_all.";

function saveRecord(ui: Controller): void {
  const record = ui.record();
  const { Dark, Light } = ui.store.state.tags;
  const name = [Dark, Light]
    .filter(Boolean)
    .join("-")
    .replace(/[^\p{L}\p{N}-]+/gu, "_");
  download(`${name.slice(0, 60) || "game"}.eigen`, record, "application/octet-stream");
}

export function saveButton(ui: Controller): HTMLElement {
  return button("Save record", () => saveRecord(ui), Download);
}

export function moreDrawer(ui: Controller): Part {
  const label = "Paste a position or a record";
  const box = attrs(h("textarea"), {
    "aria-label": label,
    placeholder: "Paste a position, a record or a link",
    rows: 1,
    spellcheck: false,
  });
  const picker = attrs(h("input"), { type: "file", hidden: "", "aria-label": "Record file" });

  function closeIf(isOpened: boolean): void {
    if (!isOpened) return;
    box.value = "";
    ui.drawers.open(undefined);
  }

  const open = (source: Omit<Open, "type">) =>
    ui.store.request({ type: "open", ...source }).then(closeIf);

  async function follow(text: string): Promise<void> {
    const { record, ...link } = await readLink(text);
    const command = record !== undefined && autosaverOf(ui.store)?.commandFor({ record, ...link });
    if (!command) throw new Error("This link holds no game. Open it in the page that it is from.");
    closeIf(await ui.store.request(command));
    sayIfOlder(ui.store);
  }

  function load(): void {
    const link = linkIn(box.value);
    if (link) follow(link).catch((error) => ui.say(error.message, true));
    else if (new Blob([box.value]).size > MAX_BYTES) ui.say(TOO_LARGE, true);
    else if (box.value.trim()) open({ text: box.value });
    else ui.say(`${label} in the box first.`);
  }

  const opener = fileOpener(open);
  picker.onchange = () => {
    const file = picker.files?.[0];
    if (file && file.size > MAX_BYTES) ui.say(TOO_LARGE, true);
    else if (file) opener.open(file).catch(() => ui.say(`${file.name} could not be read.`, true));
    picker.value = "";
  };

  async function copy(text: string): Promise<void> {
    box.value = text;
    try {
      await navigator.clipboard.writeText(text);
      ui.say("Copied.");
    } catch {
      show(box, true);
      box.focus();
      box.select();
      ui.say("This page may not use the clipboard: copy the selected text.");
    }
  }

  const opening = [
    button("Open record", () => picker.click(), FolderOpen),
    button("Load", load, ClipboardPaste),
  ] as const;
  const setUp = button("Set up position", () => ui.editSetup(true), PencilRuler);
  const writeUp = control(ui, "Write-up", { type: "export", kind: "writeup" }, { icon: FileText });
  const page = control(ui, "Page that plays", { type: "export", kind: "page" }, { icon: Gamepad2 });
  const study = control(ui, "Save study", { type: "export", kind: "study" }, { icon: Download });
  const choices = row(writeUp.el, page.el);
  const exporting = button(
    "Export",
    () => {
      attrs(exporting, { "aria-expanded": choices.hidden });
      choices.hidden = !choices.hidden;
    },
    FileText,
  );
  const chapter = control(
    ui,
    "Add a chapter",
    { type: "addchapter", fromHere: false },
    { icon: Plus },
  );
  const file = h("small");
  const extras = [recentGames(ui.store, () => ui.drawers.open(undefined))];
  writeUp.el.title = "One HTML file to read, replay and print, with the comments";
  page.el.title = "One HTML file in which to play on from here, with no Python";
  attrs(exporting, { "aria-expanded": false });
  choices.hidden = true;

  return {
    el: h(
      "div",
      "",
      row(opening[0], saveButton(ui)),
      opener.el,
      row(
        button("Copy position", () => copy(positionText(ui.scene)), Copy),
        button("Copy record", () => copy(ui.record()), Copy),
      ),
      h("div", "ew-row ew-paste", box, opening[1]),
      row(setUp),
      row(chapter.el, study.el, exporting),
      choices,
      file,
      picker,
      ...elements(extras),
    ),
    update() {
      const { store } = ui;
      const canOpen = store.can("open");
      updateAll([writeUp, page, chapter, study, ...extras]);
      for (const each of opening) show(each, canOpen);
      show(box, canOpen || box.value);
      show(setUp, store.can("setup"));
      show(exporting, store.can("export"));
      show((store.state.study ? chapter : study).el, false);
      show(file, store.state.file);
      setText(file, `Kept in ${store.state.file}`);
    },
  };
}
