"""Positions and code that several browser tests use."""

import eigen_widget as ew

from ..support import DATA

START = ew.Position()
FIRST, REPLY, THIRD = "c1-c2 c2:NE d1:NN", "d6-d5 d5:SW d5:SE", "c2-d3 d3:E d3:W"
CLEAN = DATA / "records" / "clean.eigen"
LOAD = f"g = ew.load({str(CLEAN)!r})"
LONG = """g = ew.Game("a1:* b1:* c1:* / a6:* b6:* c6:* / dark move")
g.play(["a1-a2", "a6-a5", "a2-a1", "a5-a6"] * 250)"""
HOSTILE = """<img src=x onerror="window.hacked=1"></script><script>window.hacked=1</script>{}\\"""


def played(*turns):
    return f"g = ew.Game(); g.play({list(turns)!r})"
