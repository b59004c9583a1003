"""The built files are those of today's sources."""

import base64
import gzip
import re
import shutil

import pytest

from eigen_widget.engine import built
from eigen_widget.engine.built import payload
from scripts.build_engine.freshness import INTERFACE, KERNEL, stale_files


def test_nothing_is_stale():
    assert stale_files() == [], "run python -m scripts.build_engine"


@pytest.mark.parametrize("source", ["tuning.py", "driver/levels.py", "new.py"])
def test_a_changed_source_makes_every_binary_stale(tmp_path, source):
    kernel = shutil.copytree(KERNEL, tmp_path / "kernel")
    with (kernel / source).open("a") as file:
        file.write("MORE = 1\n")
    assert stale_files(kernel=kernel) == list(built.BINARIES)


@pytest.mark.parametrize("name", [*built.BINARIES, INTERFACE])
def test_a_file_from_another_build_is_stale(tmp_path, name):
    folder = shutil.copytree(built.FOLDER, tmp_path / "built")
    (folder / name).write_bytes((folder / name).read_bytes() + b" ")
    assert stale_files(folder) == [name]


def test_the_digest_covers_all_that_the_kernel_imports():
    outside = {
        (path.name, line)
        for path in KERNEL.rglob("*.py")
        for line in re.findall(r"^ *from (?:\.+|eigen_widget).*", path.read_text("utf-8"), re.M)
        if not re.match(rf" *from \.{{1,{len(path.relative_to(KERNEL).parts)}}}[^.]", line)
    }
    assert outside == {("geometry.py", "from ...rules.geometry import OFFSETS, SIZE")}


def test_a_page_s_engine_is_small():
    assert len(payload()) < 500_000
    assert built.read(built.WEBASSEMBLY) in gzip.decompress(base64.b64decode(payload()))
