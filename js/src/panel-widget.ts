// The anywidget entry of a room's panel.
import { type ModelProxy, stayInTouch } from "./backends/kernel-comm";
import panel from "./room/host";

export default {
  ...panel,
  initialize({ model }: { model: ModelProxy }): void {
    const askForState = stayInTouch(model);
    // A page that is being reloaded misses what changes meanwhile.
    askForState();
  },
};
