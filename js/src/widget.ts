// The anywidget entry of a board, and the only file that knows its traits.
import { letVoilaEndItsKernel, watchKernel } from "./backends/kernel";
import { type ModelProxy, stayInTouch } from "./backends/kernel-comm";
import { withQuestion } from "./backends/question";
import { RemoteStore } from "./backends/remote";
import { download } from "./dom";
import { type Keeper, keepGames } from "./keeping/keeper";
import { cover, NotebookOutput } from "./keeping/notebook";
import { mount } from "./view";
import type { Insight, Snapshot, State } from "./wire";

interface Traits {
  _id: string;
  _is_restored?: true;
  _tree: Snapshot;
  _state: State;
  _shown: Insight;
  flipped: boolean;
}

/** A file that Python made for one client. */
interface Exported {
  client: string;
  name: string;
  text: string;
}

interface Model extends ModelProxy {
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  send(message: object | "output"): void;
}

function connect(model: Model): RemoteStore {
  const store = new RemoteStore((request) => model.send(request));
  const receive = () => store.receive(model.get("_tree"), model.get("_state"), model.get("_shown"));
  let due = false;
  const receiveOnce = () => {
    if (due) return;
    due = true;
    queueMicrotask(() => {
      due = false;
      receive();
    });
  };
  for (const name of ["_tree", "_state", "_shown"]) model.on(`change:${name}`, receiveOnce);
  model.on("change:flipped", () => {
    store.flipped = model.get("flipped");
    receiveOnce();
  });
  model.on("msg:custom", ({ client, name, text }: Exported) => {
    const type = name?.endsWith(".html") ? "text/html" : "application/octet-stream";
    if (client === store.client) download(name, text, type);
  });
  store.flipped = model.get("flipped");
  receive();
  return store;
}

// anywidget calls this once for each board, so the store is shared by that board's views alone.
export default () => {
  let store: RemoteStore;
  let keeper: Keeper;
  let output: NotebookOutput;
  return {
    initialize({ model }: { model: Model }) {
      const [id, manager, lifetime] = [
        model.get("_id"),
        model.widget_manager,
        new AbortController(),
      ];
      const askForState = stayInTouch(model);
      if (model.get("_is_restored")) askForState();
      store = connect(model);
      keeper = keepGames(store);
      output = new NotebookOutput(manager, id, lifetime.signal);
      watchKernel(store, { manager, id, askForState }, lifetime.signal);
      letVoilaEndItsKernel();
      return () => lifetime.abort();
    },
    render({ model, el }: { model: Model; el: HTMLElement }) {
      const [unmount, hiding] = [mount(el, store, withQuestion), cover(model.get("_id"))];
      el.append(hiding);
      output
        .isBehind(() => store.record())
        .then((isBehind) => isBehind && store.link !== "gone" && model.send("output"))
        .catch(console.error);
      return () => {
        // The cell may be running again, and its new board will look for this game.
        keeper.flush();
        hiding.remove();
        unmount();
      };
    },
  };
};
