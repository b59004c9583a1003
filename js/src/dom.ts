// Small helpers for building and updating elements. Users' words only ever go in as text.
import type { IconNode } from "lucide";

type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | null>;

/** A part of a view, which redraws what has changed when asked. */
export interface Part {
  el: HTMLElement;
  update(): void;
}

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const el = document.createElement(tag);
  if (className) el.className = className;
  el.append(...children.filter((child): child is Node | string => Boolean(child)));
  return el;
}

export function attrs<E extends Element>(el: E, attributes: Attributes): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) el.removeAttribute(name);
    else if (el.getAttribute(name) !== String(value)) el.setAttribute(name, String(value));
  }
  return el;
}

export function setText(el: Element, text: string): void {
  if (el.textContent !== text) el.textContent = text;
}

export function show(el: Element, visible: unknown): void {
  attrs(el, { hidden: visible ? null : "" });
}

/** A disabled button would drop the focus, and the next key would go to the notebook. */
export function enable(el: Element, enabled: unknown): void {
  attrs(el, { "aria-disabled": enabled ? null : true });
}

export function press(el: Element, pressed: unknown): void {
  attrs(el, { "aria-pressed": Boolean(pressed) });
}

export function svg(tag: "svg" | "g", attributes: Attributes = {}): SVGElement {
  const el = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return attrs(el, tag === "svg" ? { "aria-hidden": true, ...attributes } : attributes);
}

const drawn = new WeakMap<Element, string>();

/** Sets markup that this program wrote, if it differs from what is there. */
export function draw(el: Element, markup: string): void {
  if (drawn.get(el) === markup) return;
  drawn.set(el, markup);
  el.innerHTML = markup;
}

export function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);
}

export function icon(shapes: IconNode): SVGElement {
  const el = svg("svg", { viewBox: "0 0 24 24", class: "ew-icon" });
  for (const [tag, attributes] of shapes) {
    el.append(attrs(document.createElementNS(el.namespaceURI, tag), attributes as Attributes));
  }
  return el;
}

export function button(label: string, act: () => void, shapes?: IconNode): HTMLButtonElement {
  const el = h("button", "ew-button", shapes && icon(shapes), h("span", "", label));
  el.type = "button";
  el.onclick = () => el.hasAttribute("aria-disabled") || act();
  return el;
}

/** Marks a button that people press in quick succession: any other takes a double click as one. */
export function repeatable(el: HTMLButtonElement): HTMLButtonElement {
  return attrs(el, { "data-repeats": "" });
}

export function iconButton(label: string, act: () => void, shapes: IconNode): HTMLButtonElement {
  const el = attrs(button("", act, shapes), { "aria-label": label, title: label });
  el.lastChild?.remove();
  el.classList.add("ew-plain");
  return el;
}

export function field(label: string, control: HTMLElement): HTMLLabelElement {
  return h("label", "ew-field", h("span", "", label), attrs(control, { "aria-label": label }));
}

export function choice(options: [string, string][], act: (value: string) => void) {
  const el = h("select", "", ...options.map(([value, label]) => new Option(label, value)));
  el.onchange = () => act(el.value);
  return el;
}

export function row(...children: Child[]): HTMLElement {
  return h("div", "ew-row", ...children);
}

/** Runs `build` only when the key differs from the last call's. */
export function whenChanged(): (key: unknown, build: () => void) => void {
  let last: unknown = whenChanged;
  return (key, build) => {
    if (key === last) return;
    last = key;
    build();
  };
}

/** The focused element as seen from `el`, which may be in a shadow root. */
export function focused(el: Element): Element | null {
  return (el.getRootNode() as Document | ShadowRoot).activeElement ?? null;
}

export function download(name: string, text: string, type: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  attrs(h("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
