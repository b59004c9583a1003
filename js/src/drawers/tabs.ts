// The row of tabs at the foot of the panel, and the one drawer that is open.
import { Ellipsis, type IconNode, Layers, MessageSquareText, Users } from "lucide";
import type { Controller, Drawer } from "../controller";
import { attrs, button, h, type Part, show } from "../dom";
import { annotateDrawer } from "./annotate";
import { layersDrawer } from "./layers";
import { moreDrawer } from "./more";
import { playersDrawer } from "./players";

const DRAWERS: [Drawer, IconNode, (ui: Controller) => Part][] = [
  ["Players", Users, playersDrawer],
  ["Annotate", MessageSquareText, annotateDrawer],
  ["Layers", Layers, layersDrawer],
  ["More", Ellipsis, moreDrawer],
];

export function drawers(ui: Controller): Part {
  const [body, tabs] = [h("div", "ew-drawer"), h("div", "ew-tabs")];
  const built = new Map<Drawer, Part>();
  const buttons = DRAWERS.map(([name, shapes]) =>
    button(name, () => ui.openDrawer(ui.drawer === name ? undefined : name), shapes),
  );
  tabs.append(...buttons);
  const el = h("div", "ew-drawers", tabs, body);
  return {
    el,
    update() {
      show(el, ui.store.editable && !ui.store.state.puzzle && !ui.setup);
      show(body, ui.drawer);
      DRAWERS.forEach(([name, , build], index) => {
        const open = ui.drawer === name;
        attrs(buttons[index] as Element, { "aria-expanded": open });
        if (open && !built.has(name)) built.set(name, build(ui));
        const part = built.get(name);
        if (!part) return;
        if (!part.el.parentNode) body.append(part.el);
        show(part.el, open);
        if (open) part.update();
      });
    },
  };
}
