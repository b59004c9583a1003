import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """On several processes, the tests that share a JupyterLab stay on one."""
    for item in items:
        if "open_lab" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("lab"))
