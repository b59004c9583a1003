"""Click to paint in a real JupyterLab, against a bare anywidget counter in the same page."""

from argparse import ArgumentParser
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import sync_playwright

from tests.browser import hosts

from .report import heading, row

STATIC = Path(__file__).parent.parent / "eigen_widget" / "static"
ROUNDS = 2
CLICKS = 20
FRAME_MS = 1000 / 60

SET_UP = '''
import threading, anywidget, traitlets, eigen_widget as ew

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

def spin(stop):
    while not stop.is_set():
        sum(range(1000))

def search(stop):
    while not stop.is_set():
        ew.analyze(ew.Position(), seconds=60, stop=stop)

def beside(work):
    stop = threading.Event()
    if work:
        threading.Thread(target=work, args=(stop,)).start()
    return stop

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

#: What the kernel does meanwhile. It is kept busy by a thread, as a counter that waits for a
#: running cell would never be painted at all.
KERNELS = {"idle": "None", "busy": "spin", "searching": "search"}
CASES = {
    **{f"counter, {name}": ("counter()", COUNT, work) for name, work in KERNELS.items()},
    **{f"board, {name}": ("board(10)", PLAY, work) for name, work in KERNELS.items()},
    "analysis": ("board(10, analysis=True)", PLAY, "None"),
    "turn 1000": ("board(1000)", PLAY, "None"),
    "step": ("board(1000)", STEP, "None"),
}


def measure(lab: Any, rounds: int, clicks: int) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {name: [] for name in CASES}
    for _ in range(rounds):
        for name, (widget, script, work) in CASES.items():
            lab.run_cell(f"w = {widget}\nw")
            lab.page.wait_for_selector(".counter, .eigen-board")
            lab.run(f"stop = beside({work})")
            times[name] += lab.page.evaluate(script, clicks)
            lab.run("stop.set(); w.close()")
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
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--clicks", type=int, default=CLICKS)
    options = parser.parse_args()
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        hosts.write_notebook(folder / "bench.ipynb", "")
        with hosts.lab_server(folder) as address:
            lab = hosts.Lab(
                hosts.new_page(hosts.launch(playwright)), address("bench.ipynb"), folder
            )
            lab.run(f"{SET_UP}\new.analyze(ew.Position(), nodes=1)")
            lab.page.evaluate(TIMER)
            times = measure(lab, options.rounds, options.clicks)
            messages = messages_while_looking(lab)
    heading(f"The board in JupyterLab, medians of {options.rounds * options.clicks} clicks")
    for name in KERNELS:
        ours, peer = times[f"board, {name}"], times[f"counter, {name}"]
        compare(f"Click to paint, kernel {name}", ours, peer, "a bare counter", 1)
    idle = times["board, idle"]
    compare("The same with Analysis on", times["analysis"], idle, "idle", 2)
    compare("The same at turn 1,000", times["turn 1000"], idle, "turn 10", 2)
    usual, slow = median(times["step"]), quantiles(times["step"], n=20)[-1]
    measured = f"{usual:.1f} ms of script, layout and paint (95% within {slow:.1f} ms)"
    row("A step in a game of 1,000 turns", measured, "one frame, 16.7 ms", slow <= FRAME_MS)
    row(
        "Selecting, pointing, enlarging", f"{messages} messages to the kernel", "none", not messages
    )
    size = len((STATIC / "board.js").read_bytes()) / 1000
    row("A notebook's bundle", f"{size:.0f} kB", "at most 130 kB", size <= 130)


if __name__ == "__main__":
    main()
