// What a guest sees before and between games: a name to give, consent to wait for, an opponent.
import { attrs, h, setText, show } from "../dom";
import type { GuestMessage, News, Standing } from "../wire";
import { pointsWords } from "./words";

const NAME_LENGTH = 40;

export const nameBox = () =>
  attrs(h("input"), {
    "aria-label": "Your name",
    placeholder: "Your name",
    maxlength: NAME_LENGTH,
    autocomplete: "given-name",
    enterkeyhint: "go",
  });

export function choiceButton(label: string, act: () => void): HTMLButtonElement {
  const el = attrs(h("button", "", label), { type: "button" });
  el.onclick = (event) => event.detail > 1 || act();
  return el;
}

function words({ role, name, asksFor, number, isPaused, points }: Standing): string {
  if (role === "unnamed") return "Give your name, and you will get an opponent.";
  if (role === "waiting") {
    const wait = isPaused
      ? "Waiting for your host to start the games…"
      : "Waiting for an opponent…";
    return points === undefined ? wait : `You have ${pointsWords(points)}. ${wait}`;
  }
  if (asksFor)
    return `This seat is ${asksFor}’s. Allow device ${number} on the device that has it, or ask your host.`;
  return name
    ? "Waiting for your host to let you in…"
    : "Give your name, so that your host can let you in.";
}

export function entrancePage(send: (message: GuestMessage) => void) {
  const [greeting, message, name] = [h("h1"), attrs(h("p"), { "aria-live": "polite" }), nameBox()];
  const form = h("form", "", name, h("button", "", "Join"));
  let namesake: string | undefined;
  const answer = (label: string, message: () => GuestMessage) =>
    choiceButton(label, () => {
      namesake = undefined;
      send(message());
    });
  const itIsMe = answer("Yes, that is me", () => ({ type: "reclaim", name: name.value }));
  const another = answer("I am someone else", () => ({ type: "name", name: name.value }));
  const choices = h("div", "", itIsMe, another);
  form.onsubmit = (event) => {
    event.preventDefault();
    send({ type: "name", name: name.value, asks: true });
  };

  return {
    el: h("section", "ew-entrance", greeting, message, form, choices),
    /** `trouble` is why the room cannot be reached, if it cannot. */
    draw(standing: Standing | undefined, trouble: string | undefined, news: News): void {
      const now = trouble ? undefined : standing;
      namesake = now?.role === "unnamed" ? (news.namesake ?? namesake) : undefined;
      const isNameless = now && !now.name && !now.asksFor && !namesake;
      const wasAsking = !form.hidden;
      show(form, isNameless);
      if (isNameless && !wasAsking) name.focus();
      show(choices, namesake || (now?.inLobby && now.asksFor && name.value));
      show(itIsMe, namesake);
      setText(greeting, now?.name ? `Hello, ${now.name}` : "Eigenstate");
      const question = namesake && `${namesake} has joined already. Is that you, on a new device?`;
      setText(message, trouble ?? news.refusal ?? question ?? (now ? words(now) : "Connecting…"));
    },
  };
}
