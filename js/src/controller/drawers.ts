// What is open beside the board or over it.
import type { Controller } from "./controller";

export type Drawer = "Players" | "Annotate" | "Layers" | "More" | "Chapters";

/** Which drawer, dialog and notice one view has open, and what is being typed in them. */
export class Drawers {
  /** The one drawer that is open, if any. */
  current?: Drawer;
  /** Whether the rules lie over the board. */
  showsRules = false;
  /** Whether the choice of set-ups is on offer, as it is from New game until the next command. */
  choosesStart = false;
  /** The id of the notice that the reader has closed. */
  dismissedNotice?: number;
  /** A function for each text box, which sends the words that are still being typed in it. */
  readonly drafts = new Set<() => void>();

  constructor(private readonly ui: Controller) {}

  /** Opens a drawer in place of the last, or with none closes it. The drawing tool goes too. */
  open(drawer: Drawer | undefined): void {
    this.saveDrafts();
    this.current = drawer;
    this.ui.drawing.chooseTool(undefined);
  }

  showRules(on: boolean): void {
    this.showsRules = on;
    this.ui.redraw();
  }

  dismissNotice(): void {
    this.dismissedNotice = this.ui.store.state.notice?.id;
  }

  saveDrafts(): void {
    for (const save of this.drafts) save();
  }
}
