// Follows the host's light or dark theme.

function isDark(followsSystem: boolean): boolean {
  const { vscodeThemeKind, jpThemeLight, theme } = document.body.dataset;
  if (vscodeThemeKind) return !vscodeThemeKind.includes("light");
  if (jpThemeLight) return jpThemeLight === "false";
  if (theme) return theme === "dark";
  return followsSystem && matchMedia("(prefers-color-scheme: dark)").matches;
}

/** A page that names no theme is taken to be light, unless it is our own. */
export function followTheme(root: HTMLElement, followsSystem: boolean, signal: AbortSignal): void {
  const apply = () => {
    root.dataset.theme = isDark(followsSystem) ? "dark" : "light";
  };
  const observer = new MutationObserver(apply);
  observer.observe(document.body, { attributes: true });
  signal.addEventListener("abort", () => observer.disconnect());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", apply, { signal });
  apply();
}
