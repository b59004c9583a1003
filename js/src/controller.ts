// One view's own state (selection, pointing, open panels), and what clicks do to it.
import { HOLES } from "./game/geometry";
import { isOver, isStuck, positionText, reach } from "./game/pieces";
import { isAt, placeData, positionAt, stepBack, stepForward } from "./game/places";
import type { Place } from "./game/tree";
import { plainScene, type Scene, sceneOf } from "./scene";
import { Setup } from "./setup";
import type { Store } from "./store";
import type { Command, Pen } from "./wire";

export type Drawer = "Players" | "Annotate" | "Layers" | "More";
export type DrawingTool = "arrow" | "square" | "hole";

const AUTOPLAY_MS = { turn: 1100, action: 550 };
const MOST_DEFERRED = 8;

export class Controller {
  scene!: Scene;
  selected?: string;
  enlarged?: string;
  /** The player's own piece that one more click will capture. */
  confirming?: string;
  pointed?: string;
  pointedHole?: string;
  preview?: string[];
  setup?: Setup;
  drawer?: Drawer;
  tool?: DrawingTool;
  pen: Pen = "green";
  /** An arrow being drawn. */
  sketch?: [origin: string, target: string];
  /** A word from the view itself, such as "Copied". */
  note = "";
  byAction = false;
  showsRules = false;
  presenting = false;
  autoplay?: number;

  private where = "";
  private deferred: (() => void)[] = [];

  constructor(
    readonly store: Store,
    readonly redraw: () => void,
  ) {}

  /** Works out the scene. A selection lasts only as long as its position. */
  prepare(): void {
    const { store } = this;
    const where = `${store.tree.key} ${store.place.turn.ply} ${positionText(positionAt(store.place))}`;
    if (where !== this.where && !this.setup) this.clear();
    this.where = where;
    if (!store.state.analysis) this.preview = undefined;
    if (store.link !== "ready") this.deferred = [];
    this.scene = this.setup ? plainScene(this.setup) : sceneOf(store, this.preview);
  }

  set(changes: Partial<Controller>): void {
    Object.assign(this, changes);
    this.redraw();
  }

  clear(): void {
    this.selected = this.enlarged = this.confirming = undefined;
    this.pointedHole = this.preview = this.sketch = undefined;
    this.note = "";
  }

  get isLive(): boolean {
    return isAt(this.store.place, this.store.state.live);
  }

  get declared(): string | null {
    const { place, tree, state } = this.store;
    return state.declared && isAt(place, placeData(tree.end)) ? state.declared : null;
  }

  /** Whether a person may act in the position shown. */
  get canAct(): boolean {
    const { editable, state } = this.store;
    if (!editable || isOver(this.scene) || this.declared) return false;
    if (state.puzzle) return this.isLive && state.puzzle.status === "open" && !state.thinking;
    return !(this.isLive && state.thinking);
  }

  get mustPass(): boolean {
    return !this.setup && !this.preview && this.canAct && isStuck(this.scene);
  }

  get legalSquares(): string[] {
    return this.tool ? [] : reach(this.scene.pieces, this.selected);
  }

  canDrag(square: string): boolean {
    const piece = this.scene.pieces.get(square);
    if (this.setup) return Boolean(piece);
    const own = piece?.side === this.scene.side && this.scene.phase === "move";
    return own && this.canAct && !this.tool && !this.store.waiting;
  }

  /** Whether clicking a hole of the enlarged piece does anything. */
  canUse(hole: string): boolean {
    const piece = this.scene.pieces.get(this.enlarged ?? "");
    if (this.setup || this.tool) return true;
    const own = piece?.side === this.scene.side && this.scene.phase !== "move";
    return own && this.canAct && !piece.pegs.includes(hole);
  }

  clickSquare(square: string): void {
    this.input(() => {
      this.note = "";
      if (this.setup) this.enlarged = this.setup.click(square, this.enlarged);
      else if (this.tool) this.drawAt(square);
      else if (this.canAct && this.scene.phase === "move") this.chooseForMove(square);
      else this.chooseForPeg(square);
    });
  }

  clickHole(hole: string): void {
    this.input(() => {
      const square = this.enlarged;
      if (!square || !this.canUse(hole)) return;
      if (this.setup) this.setup.togglePeg(square, hole);
      else if (this.tool) this.annotate({ square, hole });
      else this.ask({ type: "play", actions: `${square}:${hole}` });
    });
  }

  drop(origin: string, square: string | undefined): void {
    if (this.setup && square) {
      this.setup.move(origin, square);
      this.enlarged = square;
    } else if (square && this.selected === origin && this.legalSquares.includes(square)) {
      this.chooseForMove(square);
    }
    this.redraw();
  }

  pass(): void {
    this.input(() => this.mustPass && this.ask({ type: "play", actions: "--" }));
  }

  select(square: string | undefined): void {
    this.selected = square;
    this.confirming = undefined;
    this.enlarged = this.hasHoleLayer ? square : undefined;
  }

  /** Drawing over an arrow or a mark erases it only while the Annotate panel is open. */
  annotate(shape: { square: string; target?: string; hole?: string }, color = this.pen): void {
    if (!this.store.editable || this.setup || this.store.state.puzzle) return;
    this.store.go(this.store.place.turn.end);
    this.ask({ type: "draw", ...shape, color, erases: this.drawer === "Annotate" });
  }

  /** Sends a request once the one before it is answered. */
  command(request: Command): void {
    this.input(() => this.ask(request));
  }

  go(place: Place | undefined): void {
    this.stopAutoplay();
    if (!this.setup) this.store.go(place);
    this.redraw();
  }

  step(direction: 1 | -1): void {
    this.go((direction > 0 ? stepForward : stepBack)(this.store.place, this.byAction));
  }

  goToEnd(which: "first" | "last"): void {
    this.go(this.store.place.turn.line().at(which === "first" ? 0 : -1)?.end);
  }

  switchVariation(direction: 1 | -1): void {
    const { turn } = this.store.place;
    const siblings = turn.parent?.children ?? [];
    this.go(siblings[siblings.indexOf(turn) + direction]?.end);
  }

  toggleAutoplay(): void {
    const { store } = this;
    const next = () => stepForward(store.place, this.byAction);
    const tick = () => {
      store.go(next());
      const pause = AUTOPLAY_MS[this.byAction ? "action" : "turn"];
      this.set({ autoplay: next() && setTimeout(tick, pause) });
    };
    if (this.autoplay || this.setup) this.go(undefined);
    else if (next()) tick();
    else {
      store.go(store.tree.root.end);
      this.set({ autoplay: setTimeout(tick, AUTOPLAY_MS.action) });
    }
  }

  stopAutoplay(): void {
    clearTimeout(this.autoplay);
    this.autoplay = undefined;
  }

  openDrawer(drawer: Drawer | undefined): void {
    this.set({ drawer, tool: undefined, sketch: undefined, enlarged: undefined });
  }

  editSetup(on: boolean): void {
    this.stopAutoplay();
    this.clear();
    this.setup = on ? new Setup(positionAt(this.store.place)) : undefined;
    this.openDrawer(undefined);
  }

  private get hasHoleLayer(): boolean {
    return Boolean(this.scene.heat ?? this.store.state.layer);
  }

  /** A quick player's next click waits for the answer to the last, rather than being lost. */
  private input(act: () => void): void {
    if (!this.store.waiting) {
      this.preview = undefined;
      this.prepare();
      act();
      this.redraw();
    } else if (this.deferred.length < MOST_DEFERRED) {
      this.deferred.push(act);
    }
  }

  /** Carries out the clicks that were waiting for Python. */
  resume(): void {
    if (!this.store.waiting) for (const act of this.deferred.splice(0)) this.input(act);
  }

  private ask(request: Command): void {
    this.stopAutoplay();
    this.store.request(request);
  }

  private chooseForMove(square: string): void {
    const piece = this.scene.pieces.get(square);
    const own = piece?.side === this.scene.side;
    if (!this.legalSquares.includes(square)) {
      const inspected = piece && !own && this.hasHoleLayer && square !== this.enlarged;
      this.select(own && square !== this.selected && !this.mustPass ? square : undefined);
      if (inspected) this.enlarged = square;
    } else if (own && this.confirming !== square) {
      this.confirming = square;
    } else {
      this.ask({ type: "play", actions: `${this.selected}-${square}` });
    }
  }

  private chooseForPeg(square: string): void {
    const piece = this.scene.pieces.get(square);
    const own = piece?.side === this.scene.side;
    const reading = !this.store.editable || isOver(this.scene) || this.hasHoleLayer;
    const allowed = piece && (reading || (own && this.canAct));
    this.enlarged = allowed && square !== this.enlarged ? square : undefined;
    if (own && this.canAct && piece.pegs.length === HOLES.length) {
      this.enlarged = undefined;
      this.note = `The piece on ${square} is full: choose another.`;
    }
  }

  private drawAt(square: string): void {
    const origin = this.sketch?.[0];
    if (this.tool === "square") this.annotate({ square });
    else if (this.tool === "hole")
      this.enlarged = this.scene.pieces.has(square) ? square : undefined;
    else {
      this.sketch = origin ? undefined : [square, square];
      if (origin && origin !== square) this.annotate({ square: origin, target: square });
    }
  }
}
