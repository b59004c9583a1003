// The anywidget entry, and the only file that touches the model.
import type { Insight, Snapshot, State } from "./protocol";
import { Store } from "./store";
import { mount } from "./view";

interface Traits {
  _tree: Snapshot;
  _state: State;
  _shown: Insight;
  flipped: boolean;
}

interface Model {
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  on(event: string, listener: () => void): void;
  send(message: object): void;
}

function connect(model: Model): Store {
  const store = new Store((message) => model.send(message));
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
  store.flipped = model.get("flipped");
  receive();
  return store;
}

// anywidget calls this once for each board, so the store is shared by that board's views alone.
export default () => {
  let store: Store;
  return {
    initialize({ model }: { model: Model }) {
      store = connect(model);
    },
    render: ({ el }: { el: HTMLElement }) => mount(el, store),
  };
};
