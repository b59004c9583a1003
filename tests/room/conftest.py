import pytest

import eigen_widget as ew
from eigen_widget.room import tournament


@pytest.fixture
def host(monkeypatch):
    """Opens rooms and lobbies, and closes them afterwards."""
    monkeypatch.setattr(tournament, "GATHERING_SECONDS", 0.01)
    opened = []

    def open_one(*arguments, kind="Room", **options):
        opened.append(getattr(ew, kind)(*arguments, **options))
        return opened[-1]

    yield open_one
    for each in opened:
        each.close()
