// Finds a page's engine, starts it when it is first needed, and knows why there may be none.
import { Engine } from "../engine";
import { Refusal } from "../game/rules";

const NOT_INCLUDED = "This page was saved without the engine.";
const DAMAGED = "The engine is missing from this file. Ask for a new copy of it.";
const NOT_IN_NOTEBOOK =
  "The boards of this notebook share one engine, and the outputs that held it are not here. " +
  "Run this cell again to bring it back.";

/** A page's engine, which is started when it is first needed. */
export class EngineSource {
  /** Why this browser cannot run the engine, once that is known. */
  failure = "";
  /** Called once the engine turns out not to run. */
  onFailure = () => {};
  private engine?: Engine;

  constructor(private readonly name: string | null) {}

  get isAvailable(): boolean {
    return this.name !== null && !this.failure;
  }

  /** Throws a `Refusal` that says why, if there is no engine. */
  get(): Engine {
    if (!this.isAvailable) throw new Refusal(this.failure || NOT_INCLUDED);
    if (this.engine) return this.engine;
    const payload = this.find();
    if (!payload) throw new Refusal(window.parent === window ? DAMAGED : NOT_IN_NOTEBOOK);
    this.engine = new Engine(payload);
    this.engine.ready.catch((error: Error) => this.fail(error.message));
    return this.engine;
  }

  /** Starts it now. A file that lost its engine, to a mail filter perhaps, says so. */
  prepare(): void {
    if (this.find()) this.get();
    else this.fail(DAMAGED);
  }

  private fail(reason: string): void {
    this.failure = reason;
    this.onFailure();
  }

  /** In the page itself, or else in another output of the notebook round it. */
  private find(): string | undefined {
    const selector = `script[data-eigen-engine="${this.name}"]`;
    const around = window.frameElement?.ownerDocument;
    return (document.querySelector(selector) ?? around?.querySelector(selector))?.textContent;
  }
}
