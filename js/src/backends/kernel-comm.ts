// Keeps a widget in touch with Python, however late it starts.
//
// anywidget gives a widget two seconds to start, and holds Python's messages meanwhile. If the time
// runs out, it throws away those and all later ones, though it still draws the widget. The clock
// starts before our code is loaded, so no speed of ours can be enough on a page that stalls.
import type { Manager } from "./jupyter";

/** What anywidget hands a widget: a few methods of the model, and not the model itself. */
export interface ModelProxy {
  on<Value>(event: string, listener: (value: Value) => void): void;
  set?(name: string, value: unknown, options: object): void;
  widget_manager?: Manager;
}

/** ipywidgets' model, as anywidget extends it. */
interface CommModel {
  comm?: { send(data: object): void; on_msg(listener: (message: object) => void): void };
  _handle_comm_msg?(message: object): Promise<void>;
}

const EMPTY_MESSAGE = { content: { data: {} } };

/** Backbone gives each listener the model that changed. With `unset`, the change leaves no trait. */
function modelBehind(proxy: ModelProxy): CommModel | undefined {
  // Hosts without ipywidgets' manager, such as marimo, have no such clock.
  if (!proxy.widget_manager?.create_view) return undefined;
  let found: CommModel | undefined;
  proxy.on("change:_probe", (model: CommModel) => {
    found = model;
  });
  proxy.set?.("_probe", true, { unset: true });
  return found;
}

/** Call this in `initialize`. It gives a function that asks Python for all the traits again. */
export function stayInTouch(proxy: ModelProxy): () => void {
  const model = modelBehind(proxy);
  const askForState = () => {
    try {
      model?.comm?.send({ method: "request_state" });
    } catch {
      // The kernel is gone, which the widget finds out in its own way.
    }
  };
  // This fails just when anywidget has given up. Messages then go straight to its base class.
  model?._handle_comm_msg?.(EMPTY_MESSAGE).catch(() => {
    const base: CommModel = Object.getPrototypeOf(Object.getPrototypeOf(model));
    model.comm?.on_msg((message) => base._handle_comm_msg?.call(model, message));
    askForState();
  });
  return askForState;
}
