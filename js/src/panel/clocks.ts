// The two clocks. They count down from what Python last said, and Python alone ends a game.
import { Pause, Play } from "lucide";
import type { Controller } from "../controller/controller";
import { attrs, h, type Part, setText, show } from "../dom";
import { capital } from "../format";
import { SIDES } from "../game/pieces";
import { control } from "./controls";

const LOW_SECONDS = 20;
const TICK_MS = 100;

/** "4:05", "1:02:03", or with tenths under ten seconds. */
export function timeText(seconds: number): string {
  if (seconds < 10) return `0:0${(Math.floor(seconds * 10) / 10).toFixed(1)}`;
  return new Date(seconds * 1000)
    .toISOString()
    .slice(11, 19)
    .replace(/^00:0?|^0/, "");
}

export function clocks(ui: Controller): Part {
  const { store } = ui;
  const faces = SIDES.map((side) =>
    attrs(h("b"), { role: "timer", "aria-label": `${capital(side)}'s time`, "data-clock": side }),
  );
  const pause = control(
    ui,
    "Pause clock",
    { type: "pause", on: true },
    { icon: Pause, isBare: true },
  );
  const resume = control(
    ui,
    "Resume clock",
    { type: "pause", on: false },
    { icon: Play, isBare: true },
  );
  const paused = h("small", "", "Paused");
  const el = h("div", "ew-clocks", faces[0], h("span", "", paused, pause.el, resume.el), faces[1]);
  let timer: number | undefined;

  function tick(): void {
    clearTimeout(timer);
    const { clock } = store.state;
    if (!clock) return;
    const running = store.connection === "gone" ? null : clock.running;
    SIDES.forEach((side, index) => {
      const passed = side === running ? (performance.now() - store.clockReadAt) / 1000 : 0;
      const left = Math.max(clock.left[side] - passed, 0);
      const face = attrs(faces[index] as HTMLElement, {
        "data-running": side === running ? "" : null,
        "data-low": left < LOW_SECONDS ? "" : null,
      });
      setText(face, timeText(left));
    });
    if (running) timer = setTimeout(() => el.isConnected && tick(), TICK_MS);
  }
  // A notebook takes a cell that is out of sight off the page, and puts it back unasked.
  new ResizeObserver(tick).observe(el);

  return {
    el,
    update() {
      const { clock, result } = store.state;
      show(el, clock && !ui.setup);
      if (!clock) return;
      const isPaused = clock.isPaused && result === "*";
      show(paused, isPaused);
      show(pause.el, store.can("pause") && !isPaused && result === "*");
      show(resume.el, store.can("pause") && isPaused);
      tick();
    },
  };
}
