// The guests on the host's panel, and what the host can do about each.
import { X } from "lucide";
import { attrs, h, icon, show } from "../dom";
import type { GuestData, HostMessage } from "../wire";

export type Send = (message: HostMessage) => void;

/** The second half of a double click would land on whatever has moved under the pointer. */
export function action(label: string | Node, act: () => void, className = ""): HTMLButtonElement {
  const el = attrs(h("button", className, label), { type: "button" });
  el.onclick = (event) => event.detail > 1 || act();
  return el;
}

function removeButton({ name, number }: GuestData, send: Send): HTMLElement {
  const label = `Remove ${name}`;
  const el = action(icon(X), () => send({ type: "remove", number }), "ew-remove");
  return attrs(el, { "aria-label": label, title: label });
}

export function guestChip(guest: GuestData, send: Send, edit: () => void): HTMLElement {
  const { name, number, status, isHere } = guest;
  const label = attrs(action(h("bdi", "", name), edit, "ew-name"), {
    title: "Correct the name, or give back a seat",
  });
  return attrs(
    h(
      "li",
      "",
      label,
      !isHere && h("small", "", "away"),
      status === "waiting" && action("Play the computer", () => send({ type: "computer", number })),
      removeButton(guest, send),
    ),
    { "data-away": isHere ? null : "" },
  );
}

/** One who waits for the host, or who was removed. */
export function outsiderChip(guest: GuestData, send: Send): HTMLElement {
  const { name, number, status, asksFor } = guest;
  const admit = (label: string) => action(label, () => send({ type: "admit", number }), "ew-admit");
  if (status === "removed") return h("li", "", h("bdi", "", name), admit("Let back in"));
  const words = asksFor ? `Device ${number} asks for ${asksFor}’s seat` : `${name} asks to join`;
  const label = asksFor ? "Give the seat" : "Let in";
  return h("li", "ew-asking", h("bdi", "", words), admit(label), removeButton(guest, send));
}

/** Corrects one guest's name, or says that it is another guest on a new device. */
export function guestEditor(send: Send) {
  const name = attrs(h("input"), { "aria-label": "Name", maxlength: 40 });
  const same = attrs(h("select"), { "aria-label": "Is the same student as" });
  const close = () => show(el, false);
  const merging = h("label", "", "Is the same student as", same);
  const el = h(
    "form",
    "ew-editor",
    name,
    merging,
    h("button", "", "Save"),
    action("Cancel", close),
  );
  close();
  return {
    el,
    open(guest: GuestData, others: GuestData[]): void {
      const { number } = guest;
      name.value = guest.name;
      const options = others.map((other) => new Option(other.name, `${other.number}`));
      same.replaceChildren(new Option("nobody else", ""), ...options);
      show(merging, others.length);
      el.onsubmit = (event) => {
        event.preventDefault();
        if (same.value) send({ type: "merge", number, other: Number(same.value) });
        else if (name.value !== guest.name) send({ type: "rename", number, name: name.value });
        close();
      };
      show(el, true);
      name.select();
    },
  };
}
