// The anywidget entry, and the only file that touches the model.
import { RemoteStore } from "./backends/remote";
import { download } from "./dom";
import { keepGames } from "./keeping/keeper";
import { mount } from "./view";
import type { Insight, Snapshot, State } from "./wire";

interface Traits {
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

interface Model {
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  on(event: string, listener: (message: Exported) => void): void;
  send(message: object): void;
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
  model.on("msg:custom", ({ client, name, text }) => {
    if (client === store.client) download(name, text, "text/html");
  });
  store.flipped = model.get("flipped");
  receive();
  return store;
}

// anywidget calls this once for each board, so the store is shared by that board's views alone.
export default () => {
  let store: RemoteStore;
  return {
    initialize({ model }: { model: Model }) {
      store = connect(model);
      keepGames(store);
    },
    render: ({ el }: { el: HTMLElement }) => mount(el, store),
  };
};
