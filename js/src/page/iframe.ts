// Makes a page in an iframe behave as a part of the notebook round it.

const THEME_ATTRIBUTES = ["data-vscode-theme-kind", "data-jp-theme-light", "data-theme"];
const [MIN_HEIGHT, MAX_HEIGHT] = [460, 600];
/** What a notebook's menus and a line of code take of a window's height. */
const BARS = 190;

export function joinNotebook(): void {
  const frame = window.frameElement as HTMLElement | null;
  if (!frame) return;
  const [own, around] = [document.body, frame.ownerDocument.body];
  const copyTheme = () => {
    for (const name of THEME_ATTRIBUTES) own.setAttribute(name, around.getAttribute(name) ?? "");
    if (around.classList.contains("quarto-dark")) own.dataset.theme = "dark";
    // An iframe is only see-through while it has the scheme of its surroundings.
    document.documentElement.style.colorScheme = getComputedStyle(frame).colorScheme;
  };
  const observer = new MutationObserver(copyTheme);
  observer.observe(around, { attributes: true });
  addEventListener("pagehide", () => observer.disconnect());
  copyTheme();
  // The frame is as tall as the board, so the board cannot take its size from the frame.
  const available = innerWidth < 600 ? MAX_HEIGHT : Math.min(parent.innerHeight - BARS, MAX_HEIGHT);
  own.style.setProperty("--ew-room", `${Math.max(available, MIN_HEIGHT)}px`);
  new ResizeObserver(() => {
    const { height } = own.getBoundingClientRect();
    if (height) frame.style.height = `${Math.ceil(height)}px`;
  }).observe(own);
}
