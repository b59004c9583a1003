// The row of tabs at the foot of the panel, and the one drawer that is open.
import { Ellipsis, type IconNode, Layers, MessageSquareText, Users } from "lucide";
import type { Controller } from "../controller/controller";
import type { Drawer } from "../controller/drawers";
import { attrs, button, h, type Part, show } from "../dom";
import type { Command } from "../wire";
import { annotateDrawer } from "./annotate";
import { chaptersDrawer } from "./chapters";
import { layersDrawer } from "./layers";
import { moreDrawer } from "./more";
import { playersDrawer } from "./players";

interface DrawerSpec {
  name: Drawer;
  build(ui: Controller): Part;
  /** Without one, it has no tab. */
  icon?: IconNode;
  /** It is there if any of these may be sent. */
  needs?: Command["type"][];
}

const DRAWERS: DrawerSpec[] = [
  {
    name: "Players",
    build: playersDrawer,
    icon: Users,
    needs: ["player", "tag", "resign", "agree"],
  },
  { name: "Annotate", build: annotateDrawer, icon: MessageSquareText, needs: ["annotate"] },
  { name: "Layers", build: layersDrawer, icon: Layers, needs: ["layer", "review"] },
  { name: "More", build: moreDrawer, icon: Ellipsis },
  { name: "Chapters", build: chaptersDrawer, needs: ["editchapter"] },
];

export function drawers(ui: Controller): Part {
  const [body, tabs] = [h("div", "ew-drawer"), h("div", "ew-tabs")];
  const entries = DRAWERS.map(({ icon, ...entry }) => {
    const toggle = () =>
      ui.drawers.open(ui.drawers.current === entry.name ? undefined : entry.name);
    const tab = icon && tabs.appendChild(button(entry.name, toggle, icon));
    return { ...entry, tab, part: undefined as Part | undefined };
  });
  const el = h("div", "ew-drawers", tabs, body);
  return {
    el,
    update() {
      show(el, !ui.setup && !ui.playback.presenting);
      show(body, ui.drawers.current);
      for (const entry of entries) {
        const isThere = entry.needs?.some((type) => ui.store.can(type)) ?? true;
        const isOpen = ui.drawers.current === entry.name;
        if (isOpen && !isThere) ui.drawers.open(undefined);
        if (entry.tab) show(attrs(entry.tab, { "aria-expanded": isOpen }), isThere);
        if (isOpen && !entry.part) {
          entry.part = entry.build(ui);
          body.append(entry.part.el);
        }
        if (entry.part) show(entry.part.el, isOpen);
        if (isOpen) entry.part?.update();
      }
    },
  };
}
