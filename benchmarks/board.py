"""Click to paint in a real JupyterLab, against a bare anywidget counter in the same page."""

from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import sync_playwright

from tests.browser import hosts

from .report import heading, row

ROUNDS = 3
CLICKS = 24
FRAME_MS = 1000 / 60

SET_UP = '''
import anywidget, traitlets, eigen_widget as ew

class Counter(anywidget.AnyWidget):
    _esm = """export default { render({model, el}) {
      const button = el.appendChild(document.createElement("button"));
      button.className = "counter";
      button.textContent = "0";
      button.onclick = () => model.send({});
      model.on("change:count", () => { button.textContent = model.get("count") });
    } }"""
    count = traitlets.Int().tag(sync=True)

def counter():
    c = Counter()
    c.on_msg(lambda *_: setattr(c, "count", c.count + 1))
    return c

def board(turns, **options):
    dark, light = (" ".join(f"{f}{rank}:*" for f in "abcdef") for rank in "16")
    g = ew.Game(f"{dark} / {light} / dark move")
    g.play((["a1-a2", "a6-a5", "a2-a1", "a5-a6"] * turns)[:turns])
    return ew.Board(g, **options)
'''

# From the event to the task after the frame that shows its result, at a random moment.
TIMER = """
window.timed = async (act, watched) => {
  await new Promise((resolve) => setTimeout(resolve, 200 + 400 * Math.random()));
  const changed = new Promise((resolve) => {
    const observer = new MutationObserver(() => { observer.disconnect(); resolve() });
    observer.observe(watched, {childList: true, attributes: true, subtree: true});
  });
  const began = performance.now();
  act();
  await changed;
  const updated = performance.now();
  await new Promise(requestAnimationFrame);
  const framed = performance.now();
  await new Promise((resolve) => {
    const {port1, port2} = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(0);
  });
  const painted = performance.now();
  return {total: painted - began, work: updated - began + painted - framed};
};
null
"""
COUNT = """async (clicks) => {
  const button = document.querySelector(".counter"), times = [];
  while (times.length < clicks) times.push((await timed(() => button.click(), button)).total);
  return times;
}"""
PLAY = """async (clicks) => {
  const square = (name) => document.querySelector(`[data-square=${name}]`), times = [];
  const pieces = document.querySelector("[data-piece]").parentNode;
  const moves = [["f1", "f2"], ["f6", "f5"], ["f2", "f1"], ["f5", "f6"]];
  while (times.length < clicks) {
    const [origin, target] = moves[times.length % 4];
    square(origin).click();
    times.push((await timed(() => square(target).click(), pieces)).total);
  }
  return times;
}"""
STEP = """async (clicks) => {
  const back = document.querySelector("[aria-label=Back]"), times = [];
  const pieces = document.querySelector("[data-piece]").parentNode;
  while (times.length < clicks) times.push((await timed(() => back.click(), pieces)).work);
  return times;
}"""
LOOK = """async () => {
  const square = (name) => document.querySelector(`[data-square=${name}]`);
  const point = (el, type) => el.dispatchEvent(new PointerEvent(type, {bubbles: true}));
  for (const el of ["a1", "b1", "c2"].map(square)) { point(el, "pointermove"); el.click() }
  for (const hole of document.querySelectorAll("[data-hole]")) point(hole, "pointerover");
  await new Promise((resolve) => setTimeout(resolve, 300));
}"""

CASES = {
    "counter": ("counter()", COUNT),
    "turn 10": ("board(10)", PLAY),
    "turn 1000": ("board(1000)", PLAY),
    "engine": ("board(10, analysis=True)", PLAY),
    "step": ("board(1000)", STEP),
}


def measure(lab: Any) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {name: [] for name in CASES}
    for _ in range(ROUNDS):
        for name, (widget, script) in CASES.items():
            lab.run_cell(f"w = {widget}\nw")
            lab.page.wait_for_selector(".counter, .eigen-board")
            times[name] += lab.page.evaluate(script, CLICKS)
            lab.run("w.close()")
    return times


def messages_while_looking(lab: Any) -> int:
    lab.run_cell("w, heard = ew.Board(), []; w.on_msg(lambda *m: heard.append(m))\nw")
    lab.page.wait_for_selector(".eigen-board")
    lab.page.evaluate(LOOK)
    lab.run("w.play('c1-c2')")
    lab.page.wait_for_selector('[data-piece="dark c2"]')
    lab.page.evaluate(LOOK)
    return int(lab.value("len(heard)"))


def compare(what: str, ours: list[float], peer: list[float], name: str, most: float) -> None:
    a, b = median(ours), median(peer)
    row(
        what,
        f"{a / b:.2f} × {name} ({a:.0f} ms against {b:.0f} ms)",
        f"at most {most} ×",
        a <= most * b,
    )


def main() -> None:
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        hosts.write_notebook(folder / "bench.ipynb", "")
        with hosts.lab_server(folder) as address:
            lab = hosts.Lab(
                hosts.new_page(hosts.launch(playwright)), address("bench.ipynb"), folder
            )
            lab.run(f"{SET_UP}\new.analyze(ew.Position(), nodes=1)")
            lab.page.evaluate(TIMER)
            times, messages = measure(lab), messages_while_looking(lab)
    heading(f"The board in JupyterLab, medians of {ROUNDS * CLICKS} clicks")
    compare("Click to paint", times["turn 10"], times["counter"], "a bare counter", 1.5)
    compare("The same at turn 1,000", times["turn 1000"], times["turn 10"], "turn 10", 2)
    compare("The same while the engine runs", times["engine"], times["turn 10"], "idle", 2)
    usual, slow = median(times["step"]), quantiles(times["step"], n=20)[-1]
    measured = f"{usual:.1f} ms of script, layout and paint (95% within {slow:.1f} ms)"
    row("A step in a game of 1,000 turns", measured, "one frame, 16.7 ms", slow <= FRAME_MS)
    row(
        "Selecting, pointing, enlarging", f"{messages} messages to the kernel", "none", not messages
    )


if __name__ == "__main__":
    main()
