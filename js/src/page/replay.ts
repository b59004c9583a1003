// A board that only steps through a game, for pages that hold many.
import { Tree } from "../game/tree";
import { readRecord } from "../record/reader";
import { LocalSession } from "../session/local";
import { type Settings, Store } from "../store";
import { mount } from "../view";
import { AT_REST } from "./page-store";

/** A store that takes no commands. */
class ReplayStore extends Store {
  override isStandalone = true;

  async request(): Promise<boolean> {
    return false;
  }

  protected settings(): Settings {
    return AT_REST;
  }
}

/** Shows a record in `host`, and returns the function that takes it away. */
export function replay(host: HTMLElement, record: string, { atEnd = false } = {}): () => void {
  const store = new ReplayStore();
  store.session = new LocalSession(new Tree("", readRecord(record)));
  store.go(atEnd ? store.tree.end : store.tree.root.end);
  return mount(host, store);
}
