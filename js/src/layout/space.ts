// Measures the space that a host leaves for the board, and says when it changes.
import { attrs, h } from "../dom";
import type { Space } from "./fit";

const MARGIN = 14;
/** For the line of code above the board, where the height can spare it. */
const CELL = 46;
/** An editor's tabs and bars, where what they leave is not known. */
const EDITOR_BARS = 170;
const SHARES = Array.from({ length: 200 }, (_, index) => index / 500);

/** VS Code's outputs are in a frame many screens tall, whose size says nothing. */
const isInTallFrame = () => self !== top && innerHeight > 1.5 * screen.height;

export interface Measure {
  /** Undefined while the board is not on the page. `isWhole` leaves no space for anything else. */
  space(isWhole: boolean): Space | undefined;
}

export function watchSpace(
  root: HTMLElement,
  isStandalone: boolean,
  changed: () => void,
  signal: AbortSignal,
): Measure {
  // The root's own height follows from the answer, so only its width may be watched.
  const ruler = root.appendChild(h("div"));
  const resizes = new ResizeObserver(changed);
  let [pane, seen]: [Element | undefined, number] = [undefined, 0];
  resizes.observe(ruler);
  addEventListener("resize", changed, { signal });
  signal.addEventListener("abort", () => resizes.disconnect());

  /** The browser tells any frame how much of it can be seen. */
  function watchFrame(): void {
    const style = "position:fixed;inset:0;visibility:hidden";
    const whole = document.body.appendChild(attrs(h("div"), { style }));
    const sight = new IntersectionObserver(
      (entries) => {
        const height = entries.at(-1)?.intersectionRect.height ?? 0;
        if (height < 200) return;
        seen = height;
        changed();
      },
      { threshold: SHARES },
    );
    seen = outerHeight - EDITOR_BARS;
    sight.observe(whole);
    signal.addEventListener("abort", () => {
      sight.disconnect();
      whole.remove();
    });
  }

  function visibleHeight(): number {
    if (isInTallFrame()) {
      if (!seen) watchFrame();
      return Math.min(seen, screen.height);
    }
    // JupyterLab scrolls the notebook in a pane, which is smaller than the window.
    const found = root.closest(".jp-WindowedPanel-outer") ?? undefined;
    if (found && found !== pane) resizes.observe(found);
    pane = found;
    // Colab's frame grows and shrinks with what it holds.
    if (self !== top && !pane && !isStandalone) return outerHeight - EDITOR_BARS;
    // Unlike innerHeight, this holds still as a phone's address bar comes and goes.
    const page = Math.min(document.documentElement.clientHeight, innerHeight) || innerHeight;
    return Math.min(pane?.clientHeight || page, page);
  }

  return {
    space(isWhole) {
      const width = ruler.clientWidth;
      if (!width) return undefined;
      if (root.matches(":fullscreen")) return { width, height: 0.97 * innerHeight };
      const fixed = Number.parseFloat(getComputedStyle(root).getPropertyValue("--ew-room"));
      if (fixed) return { width, height: fixed };
      const height = visibleHeight() - MARGIN;
      if (isWhole) return { width, height };
      const heading =
        isStandalone && !isInTallFrame() ? root.getBoundingClientRect().top + scrollY : CELL;
      const fits = heading < 0.3 * height && (isStandalone || height > 520);
      return { width, height: height - (fits ? heading : 0) };
    },
  };
}
