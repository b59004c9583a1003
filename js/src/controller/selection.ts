// Choosing a piece, a square or a hole, until the choices make an action.
import type { SelectionData } from "../board/data";
import { HOLES } from "../game/geometry";
import { isOver, reach } from "../game/pieces";
import type { Controller } from "./controller";

/** What a person has chosen on the board so far. It lasts only as long as its position. */
export class Selection implements SelectionData {
  /** The square of the piece that is about to move. */
  selected?: string;
  /** The square of the piece whose holes are shown large. */
  enlarged?: string;
  /** The square of the piece that one more click will capture. */
  confirming?: string;
  /** The square under the pointer or the focus. */
  pointed?: string;
  /** The hole of the enlarged piece under the pointer or the focus. */
  pointedHole?: string;

  constructor(private readonly ui: Controller) {}

  get legalSquares(): string[] {
    const { drawing, isPreview, scene } = this.ui;
    return drawing.tool || isPreview ? [] : reach(scene.pieces, this.selected);
  }

  get asksForHole(): boolean {
    return !this.ui.setup && HOLES.some((hole) => this.canUse(hole));
  }

  includes(square: string): boolean {
    return [this.selected, this.enlarged, this.confirming].includes(square);
  }

  /** Whether a square holds a piece of the side to act. */
  isOwn(square: string | undefined): boolean {
    const { pieces, side } = this.ui.scene;
    return pieces.get(square ?? "")?.side === side;
  }

  canClick(square: string): boolean {
    const { ui } = this;
    return Boolean(ui.drawing.tool ?? ui.setup) || (this.isOwn(square) && ui.canAct);
  }

  canDrag(square: string): boolean {
    const { ui } = this;
    if (ui.setup) return ui.scene.pieces.has(square);
    const isFree = !ui.drawing.tool && !ui.isPreview && !ui.store.waiting;
    return isFree && this.isOwn(square) && ui.scene.phase === "move" && ui.canAct;
  }

  canUse(hole: string): boolean {
    const { ui } = this;
    if (ui.setup || ui.drawing.tool) return true;
    const isEmpty = !ui.scene.pieces.get(this.enlarged ?? "")?.pegs.includes(hole);
    return isEmpty && this.isOwn(this.enlarged) && ui.scene.phase !== "move" && ui.canAct;
  }

  clear(): void {
    this.selected = this.enlarged = this.confirming = this.pointedHole = undefined;
  }

  select(square: string | undefined): void {
    this.selected = square;
    this.confirming = undefined;
    this.enlarged = this.isInspecting ? square : undefined;
  }

  click(square: string): void {
    if (this.ui.canAct && this.ui.scene.phase === "move") this.chooseForMove(square);
    else this.chooseForPeg(square);
  }

  drop(origin: string, square: string): void {
    if (this.selected !== origin || !this.legalSquares.includes(square)) return;
    if (this.isOwn(square)) this.confirming = square;
    else this.ui.playNow(`${origin}-${square}`);
  }

  /** With something to see in the holes, a click on a piece may only be meant as a look. */
  private get isInspecting(): boolean {
    const { scene, store } = this.ui;
    const hasHoles = Object.keys(scene.heat?.cells ?? {}).some((key) => key.includes(":"));
    return hasHoles || store.state.layer === "pegs" || store.state.layer === "threats";
  }

  private chooseForMove(square: string): void {
    const isOwn = this.isOwn(square);
    const mayBeALook = this.ui.scene.pieces.has(square) && this.isInspecting;
    if (!this.legalSquares.includes(square)) {
      const isLook = mayBeALook && !isOwn && square !== this.enlarged;
      this.select(isOwn && square !== this.selected && !this.ui.mustPass ? square : undefined);
      if (isLook) this.enlarged = square;
    } else if ((isOwn || mayBeALook) && this.confirming !== square) {
      this.confirming = square;
      if (mayBeALook) this.enlarged = square;
    } else {
      this.ui.playNow(`${this.selected}-${square}`);
    }
  }

  private chooseForPeg(square: string): void {
    const { ui } = this;
    const piece = ui.scene.pieces.get(square);
    const isUsable = this.isOwn(square) && ui.canAct;
    const isReading = !ui.store.editable || isOver(ui.scene) || this.isInspecting;
    const enlarges = piece && (isReading || isUsable) && square !== this.enlarged;
    this.enlarged = enlarges ? square : undefined;
    if (isUsable && piece?.pegs.length === HOLES.length) {
      this.enlarged = undefined;
      ui.say(`The piece on ${square} is full: choose another.`);
    }
  }
}
