// The anywidget entry of the host's panel: links, guests, the vote, and a lobby's boards.
import { X } from "lucide";
import { miniature } from "../board/miniature";
import { attrs, draw, h, icon, setText, show, whenChanged } from "../dom";
import { actionsOf, parsePieces } from "../game/pieces";
import { followTheme } from "../theme";
import type { GameTile, GuestData, HostMessage, LinkData, Overview } from "../wire";

interface Model {
  get(name: "_overview"): Overview;
  on(event: string, listener: () => void): void;
  off(event: string, listener: () => void): void;
  send(message: HostMessage): void;
}

type Send = (type: HostMessage["type"], number?: number) => void;

/** The second half of a double click would land on whatever has moved under the pointer. */
function action(label: string | Node, act: () => void, className = ""): HTMLButtonElement {
  const el = attrs(h("button", className, label), { type: "button" });
  el.onclick = (event) => event.detail > 1 || act();
  return el;
}

function guestChip(guest: GuestData, send: Send): HTMLElement {
  const remove = action(icon(X), () => send("remove", guest.number), "ew-remove");
  const label = `Remove ${guest.name}`;
  return attrs(
    h(
      "li",
      "",
      h("bdi", "", guest.name),
      !guest.isHere && h("small", "", "away"),
      guest.isWaiting && action("Play the computer", () => send("computer", guest.number)),
      attrs(remove, { "aria-label": label, title: label }),
    ),
    { "data-away": guest.isHere ? null : "" },
  );
}

function linkCard(link: LinkData) {
  const code = action("", () => el.toggleAttribute("data-large"), "ew-code");
  draw(
    code,
    `<svg viewBox="0 0 ${link.size} ${link.size}" shape-rendering="crispEdges" aria-hidden="true">` +
      `<rect width="100%" height="100%" fill="#fff"/><path d="${link.code}"/></svg>`,
  );
  attrs(code, { "aria-label": `Enlarge the QR code: ${link.label}`, title: "Enlarge" });
  const anchor = attrs(h("a", "", link.url), {
    href: link.url,
    target: "_blank",
    rel: "noreferrer",
  });
  const copy = action("Copy link", async () => {
    try {
      await navigator.clipboard.writeText(link.url);
      setText(copy, "Copied");
      setTimeout(() => setText(copy, "Copy link"), 1500);
    } catch {
      getSelection()?.selectAllChildren(anchor);
    }
  });
  const [count, guests] = [h("small"), h("ul")];
  const heading = h("div", "ew-heading", h("strong", "", link.label), count, copy);
  const el = h("section", "ew-link", code, h("div", "", heading, anchor, guests));
  return { el, count, guests, whenNew: whenChanged() };
}

function gameTile(index: number, send: Send) {
  const [picture, names, standing] = [h("span"), h("strong"), h("small")];
  const el = action(h("span", "", picture, names, standing), () => send("open", index), "ew-tile");
  const whenMoved = whenChanged();
  return {
    el,
    update(game: GameTile, isOpened: boolean) {
      whenMoved(game.position, () =>
        draw(picture, miniature(parsePieces(game.position), false, actionsOf(game.last))),
      );
      setText(names, `${game.dark} – ${game.light}`);
      setText(standing, game.standing);
      attrs(el, { "aria-pressed": isOpened, title: `${game.dark} – ${game.light}` });
    },
  };
}

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  const send: Send = (type, number = 0) => model.send({ type, number });
  const [links, tiles] = [h("div", "ew-links"), h("div", "ew-tiles")];
  const [reach, trouble] = [h("small"), h("p", "ew-problem")];
  const hints = attrs(h("input"), { type: "checkbox" });
  hints.onchange = () => send("hints", Number(hints.checked));
  const setting = h("label", "", hints, "Guests may use hints and analysis");
  const foot = h("p", "ew-reach", reach, setting);
  attrs(trouble, { role: "alert" });
  const root = h("div", "ew-room", links, foot, trouble, tiles);
  const cards = new Map<string, ReturnType<typeof linkCard>>();
  const games: ReturnType<typeof gameTile>[] = [];
  const whenLinked = whenChanged();

  function showLinks(overview: Overview): void {
    whenLinked(overview.links.map(({ url }) => url).join(), () => {
      for (const link of overview.links) cards.set(link.name, linkCard(link));
      links.replaceChildren(...[...cards.values()].map((card) => card.el));
    });
    for (const link of overview.links) {
      const card = cards.get(link.name);
      const guests = overview.guests.filter((guest) => guest.link === link.name);
      const present = guests.filter((guest) => guest.isHere).length;
      if (!card) continue;
      attrs(card.el, { "data-taken": link.isTaken ? "" : null });
      setText(card.count, present ? `${present} here` : "Nobody yet");
      card.whenNew(JSON.stringify(guests), () =>
        card.guests.replaceChildren(...guests.map((guest) => guestChip(guest, send))),
      );
    }
  }

  function update(): void {
    const overview = model.get("_overview");
    showLinks(overview);
    for (const part of [links, setting]) show(part, overview.isOpen);
    setText(reach, overview.isOpen ? overview.reach : "Closed. The links no longer work.");
    hints.checked = overview.hints;
    setText(trouble, overview.trouble ?? "");
    show(trouble, overview.trouble);
    overview.games?.forEach((game, index) => {
      games[index] ??= gameTile(index, send);
      if (!games[index].el.parentNode) tiles.append(games[index].el);
      games[index].update(game, overview.opened === index);
    });
    attrs(tiles, { "data-strip": overview.opened === undefined ? null : "" });
  }

  // Keys in a focused widget reach the notebook, where "d d" deletes the cell.
  root.onkeydown = (event) => {
    if (event.key !== "Tab" && !event.ctrlKey && !event.metaKey) event.stopPropagation();
  };
  const lifetime = new AbortController();
  followTheme(root, false, lifetime.signal);
  model.on("change:_overview", update);
  update();
  el.append(root);
  return () => {
    lifetime.abort();
    model.off("change:_overview", update);
  };
}

export default { render };
