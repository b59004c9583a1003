// One view's own state (selection, pointing, open panels), and what clicks do to it.
import type { BoardData, BoardEvents, Drawn, Pointing, Scene } from "./board/data";
import type { Part } from "./dom";
import { HOLES } from "./game/geometry";
import { isOver, isStuck, positionText, reach } from "./game/pieces";
import { isAt, placeData, positionAt, stepBack, stepForward } from "./game/places";
import type { Place } from "./game/tree";
import { Beat } from "./playback";
import { Question } from "./question";
import { type Preview, plainScene, sceneOf } from "./scene";
import { Setup } from "./setup";
import type { Store } from "./store";
import type { Command, Pen, Side } from "./wire";

export type Drawer = "Players" | "Annotate" | "Layers" | "More" | "Chapters";
export type DrawingTool = "arrow" | "square" | "hole";
export type Action = [label: string, act: () => void, isQuiet?: boolean];

export interface Prompt {
  title: string;
  text: string;
  /** A smaller line: a hint, where the reader is, or news. */
  note?: string;
  side?: Side;
  actions?: Action[];
}

/** What a host adds to the board. */
export interface Extras {
  /** Parts above the move list, buttons under the board, and rows at the foot of More. */
  panel?(ui: Controller): Part[];
  toolbar?(ui: Controller): Part[];
  more?(ui: Controller): Part[];
  prompt?(usual: Prompt, ui: Controller): Prompt;
  /** In place of the words about the kernel. */
  trouble?(link: "silent" | "gone"): string;
  /** Whether what is played here is only being tried. */
  aside?(): boolean;
}

const AUTOPLAY_MS = { turn: 1100, action: 550 };
const FRAME_MS = 1300;
const MAX_DEFERRED = 8;

export class Controller implements BoardData, BoardEvents {
  scene!: Scene;
  selected?: string;
  enlarged?: string;
  confirming?: string;
  pointed?: string;
  pointedHole?: string;
  sketch?: Pointing["sketch"];
  preview?: Preview;
  setup?: Setup;
  drawer?: Drawer;
  tool?: DrawingTool;
  pen: Pen = "green";
  byAction = false;
  showsRules = false;
  presenting = false;
  /** Whether New game was the last thing asked for, apart from the choice of its set-up. */
  choosesStart = false;
  /** Whether a review has ended since the position last changed. */
  isJustReviewed = false;
  /** The id of the notice that is no longer wanted. */
  dismissed?: number;
  readonly autoplay = new Beat();
  readonly question: Question;
  /** Each sends the words that are still being typed in one box. */
  readonly drafts = new Set<() => void>();

  private readonly frames = new Beat();
  private where = "";
  /** The game that was being reviewed at the last look. */
  private reviewed?: string;
  private deferred: (() => void)[] = [];

  constructor(
    readonly store: Store,
    readonly redraw: () => void,
    readonly extras: Extras = {},
  ) {
    this.question = new Question(store);
  }

  /** Works out the scene. A selection lasts only as long as its position. */
  prepare(): void {
    const { store } = this;
    this.question.follow(this.drawer === "Chapters");
    const where = `${store.tree.key} ${store.place.turn.ply} ${positionText(positionAt(store.place))}`;
    if (where !== this.where && !this.setup) {
      this.clear();
      this.isJustReviewed = false;
    }
    this.where = where;
    const { reviewing } = store.state;
    if (this.reviewed === store.tree.key && !reviewing) this.isJustReviewed = store.link !== "gone";
    this.reviewed = reviewing ? store.tree.key : undefined;
    if (this.preview?.isAddable && !store.state.analysis) this.preview = undefined;
    if (store.link !== "ready") this.deferred = [];
    this.scene = this.setup ? plainScene(this.setup) : sceneOf(store, this.preview);
  }

  set(changes: Partial<Controller>): void {
    Object.assign(this, changes);
    this.redraw();
  }

  point(changes: Pointing): void {
    this.set(changes);
  }

  clear(): void {
    this.frames.stop();
    this.selected = this.enlarged = this.confirming = undefined;
    this.pointedHole = this.preview = this.sketch = undefined;
  }

  close(): void {
    this.saveDrafts();
    this.autoplay.stop();
    this.frames.stop();
  }

  say(text: string, isError = false): void {
    this.store.say(text, isError);
    this.store.notify();
  }

  dismissNotice(): void {
    this.dismissed = this.store.state.notice?.id;
  }

  saveDrafts(): void {
    for (const save of this.drafts) save();
  }

  /** The game as it is on the screen, with any comment that is being typed. */
  record(): string {
    this.saveDrafts();
    return this.store.record();
  }

  get flipped(): boolean {
    return this.store.flipped;
  }

  get isPreview(): boolean {
    return Boolean(this.preview);
  }

  get isLive(): boolean {
    return isAt(this.store.place, this.store.state.live);
  }

  /** Whether the turns that are still to come must not be seen. */
  get conceals(): boolean {
    return this.presenting || this.question.isOpen;
  }

  get declared(): string | null {
    const { place, tree, state } = this.store;
    return state.declared && isAt(place, placeData(tree.end)) ? state.declared : null;
  }

  plays(side: Side): boolean {
    return (this.store.state.seat ?? side) === side;
  }

  /** Whether a person may act in the position shown. */
  get canAct(): boolean {
    const { editable, state } = this.store;
    const { side } = this.scene;
    if (!editable || isOver(this.scene) || this.declared || !this.plays(side)) return false;
    if (state.seat && !this.isLive) return false;
    if (!state.puzzle) return !(this.isLive && state.thinking) || Boolean(state.scratch);
    const isAsked = state.puzzle.status === "open" && state.puzzle.side === side;
    return this.isLive && isAsked && !state.thinking;
  }

  get canDraw(): boolean {
    return this.store.can("draw") && !this.setup;
  }

  get mustPass(): boolean {
    return !this.setup && !this.preview && this.canAct && isStuck(this.scene);
  }

  get legalSquares(): string[] {
    return this.tool || this.preview ? [] : reach(this.scene.pieces, this.selected);
  }

  get asksForHole(): boolean {
    return !this.setup && HOLES.some((hole) => this.canUse(hole));
  }

  /** With something to see in the holes, a click on a piece may only be meant as a look. */
  get isInspecting(): boolean {
    const hasHoles = Object.keys(this.scene.heat?.cells ?? {}).some((key) => key.includes(":"));
    const { layer } = this.store.state;
    return hasHoles || layer === "pegs" || layer === "threats";
  }

  isOwn(square: string | undefined): boolean {
    return this.scene.pieces.get(square ?? "")?.side === this.scene.side;
  }

  canClick(square: string): boolean {
    return Boolean(this.tool ?? this.setup) || (this.isOwn(square) && this.canAct);
  }

  canDrag(square: string): boolean {
    if (this.setup) return this.scene.pieces.has(square);
    const isFree = !this.tool && !this.preview && !this.store.waiting;
    return isFree && this.isOwn(square) && this.scene.phase === "move" && this.canAct;
  }

  canUse(hole: string): boolean {
    if (this.setup || this.tool) return true;
    const isEmpty = !this.scene.pieces.get(this.enlarged ?? "")?.pegs.includes(hole);
    return isEmpty && this.isOwn(this.enlarged) && this.scene.phase !== "move" && this.canAct;
  }

  clickSquare(square: string, isRepeat = false): void {
    // The second half of a double click neither confirms nor takes back what the first did.
    const isChosen = [this.selected, this.enlarged, this.confirming].includes(square);
    if (isRepeat && (isChosen || this.tool)) return;
    this.input(() => {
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
      else this.playNow(`${square}:${hole}`);
    });
  }

  lift(square: string): void {
    if (!this.setup) this.select(square);
    this.redraw();
  }

  drop(origin: string, square: string | undefined): void {
    if (this.setup && square) {
      this.setup.move(origin, square);
      this.enlarged = square;
    } else if (square && this.selected === origin && this.legalSquares.includes(square)) {
      if (this.isOwn(square)) this.confirming = square;
      else this.playNow(`${origin}-${square}`);
    }
    this.redraw();
  }

  pass(): void {
    this.input(() => this.mustPass && this.playNow("--"));
  }

  play(actions: string): void {
    this.input(() => this.canAct && this.playNow(actions));
  }

  select(square: string | undefined): void {
    this.selected = square;
    this.confirming = undefined;
    this.enlarged = this.isInspecting ? square : undefined;
  }

  /** Drawing over an arrow or a mark erases it only while the Annotate panel is open. */
  annotate(shape: Drawn, color = this.pen): void {
    if (!this.canDraw) return;
    this.store.go(this.store.place.turn.end);
    this.ask({ type: "draw", ...shape, color, erases: this.drawer === "Annotate" });
  }

  command(request: Command): void {
    this.input(() => this.ask(request));
  }

  /** Shows previews one after another, and stays on the last. With none, shows the game again. */
  show(...frames: Preview[]): void {
    const next = () => {
      this.set({ preview: frames.shift() });
      return frames.length > 0;
    };
    this.frames.stop();
    if (next()) this.frames.start(() => FRAME_MS, next);
  }

  /** The place after this one, if the reader may see it. */
  get next(): Place | undefined {
    return this.question.isOpen ? undefined : stepForward(this.store.place, this.byAction);
  }

  go(place: Place | undefined): void {
    this.autoplay.stop();
    this.frames.stop();
    this.preview = undefined;
    if (place && !this.setup) this.store.go(place);
    else this.redraw();
  }

  step(direction: 1 | -1): void {
    this.go(direction > 0 ? this.next : stepBack(this.store.place, this.byAction));
  }

  goToEnd(which: "first" | "last"): void {
    if (which === "first") this.go(this.store.tree.root.end);
    else this.go(this.next && this.store.place.turn.line().at(-1)?.end);
  }

  goToLive(): void {
    const [id, step] = this.store.state.live;
    const turn = this.store.tree.node(id);
    this.go(turn && { turn, step });
  }

  switchVariation(direction: 1 | -1): void {
    const { turn } = this.store.place;
    const siblings = this.question.isOpen ? [] : (turn.parent?.children ?? []);
    this.go(siblings[siblings.indexOf(turn) + direction]?.end);
  }

  toggleAutoplay(): void {
    const { store, autoplay } = this;
    const advance = () => {
      store.go(this.next);
      if (!this.next) this.go(undefined);
      return autoplay.isRunning;
    };
    if (autoplay.isRunning || this.setup || this.question.isOpen) return void this.go(undefined);
    autoplay.start(() => AUTOPLAY_MS[this.byAction ? "action" : "turn"], advance);
    if (this.next) advance();
    else store.go(store.tree.root.end);
  }

  /** A talk starts at the beginning. A puzzle, and a game that cannot wait, are shown as they stand. */
  present(on: boolean): void {
    if (on === this.presenting) return;
    this.presenting = on;
    if (on) this.drawer = this.tool = undefined;
    const { state, hasGuests, tree } = this.store;
    const goesOn = state.result === "*" && (hasGuests || state.clock);
    this.go(on && !state.puzzle && !goesOn ? tree.root.end : undefined);
  }

  openDrawer(drawer: Drawer | undefined): void {
    this.saveDrafts();
    this.set({ drawer, tool: undefined, sketch: undefined, enlarged: undefined });
  }

  editSetup(on: boolean): void {
    this.autoplay.stop();
    this.clear();
    this.dismissNotice();
    this.choosesStart = false;
    this.setup = on ? new Setup(positionAt(this.store.place)) : undefined;
    this.openDrawer(undefined);
  }

  /** Carries out the clicks that were waiting for Python. */
  resume(): void {
    if (!this.store.waiting) for (const act of this.deferred.splice(0)) this.input(act);
  }

  /** A click made while Python works out an undo waits for the answer, rather than being lost. */
  private input(act: () => void): void {
    if (!this.store.waiting) {
      this.frames.stop();
      this.preview = undefined;
      if (this.setup) this.dismissNotice();
      this.prepare();
      const { scene } = this;
      act();
      // A request has drawn the view already.
      if (scene === this.scene) this.redraw();
    } else if (this.deferred.length < MAX_DEFERRED) {
      this.deferred.push(act);
    }
  }

  private ask(request: Command): void {
    this.autoplay.stop();
    this.saveDrafts();
    this.choosesStart = request.type === "new" || request.type === "setup";
    this.store.request(request);
  }

  private playNow(actions: string): void {
    const isAnnotating = this.drawer === "Annotate" && !this.isLive;
    const aside = isAnnotating || this.question.isOpen || Boolean(this.extras.aside?.());
    // With Annotate open, it is the author who plays.
    const tried = this.question.isAsked && this.drawer !== "Annotate";
    this.ask({ type: "play", actions, aside, tried });
  }

  private chooseForMove(square: string): void {
    const [isPiece, own] = [this.scene.pieces.has(square), this.isOwn(square)];
    const mayBeALook = isPiece && this.isInspecting;
    if (!this.legalSquares.includes(square)) {
      const looks = mayBeALook && !own && square !== this.enlarged;
      this.select(own && square !== this.selected && !this.mustPass ? square : undefined);
      if (looks) this.enlarged = square;
    } else if ((own || mayBeALook) && this.confirming !== square) {
      this.confirming = square;
      if (mayBeALook) this.enlarged = square;
    } else {
      this.playNow(`${this.selected}-${square}`);
    }
  }

  private chooseForPeg(square: string): void {
    const piece = this.scene.pieces.get(square);
    const isUsable = this.isOwn(square) && this.canAct;
    const reading = !this.store.editable || isOver(this.scene) || this.isInspecting;
    this.enlarged = piece && (reading || isUsable) && square !== this.enlarged ? square : undefined;
    if (isUsable && piece?.pegs.length === HOLES.length) {
      this.enlarged = undefined;
      this.say(`The piece on ${square} is full: choose another.`);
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
