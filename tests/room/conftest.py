import pytest

import eigen_widget as ew


@pytest.fixture
def host():
    """Opens rooms and lobbies, and closes them afterwards."""
    opened = []

    def open_one(*arguments, kind="Room", **options):
        opened.append(getattr(ew, kind)(*arguments, **options))
        return opened[-1]

    yield open_one
    for each in opened:
        each.close()
