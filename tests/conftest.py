import gc
import os
from random import Random

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile(
    "quick",
    max_examples=12,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=1000)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keeps settings, locks and campaigns out of the real user's folders."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("TUNISGUI_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def same_seeds(monkeypatch):
    """A campaign that is given no seed draws one, and a test must draw the same in every run."""
    rng = Random(1)
    monkeypatch.setattr("tunisgui.host.host.SystemRandom", lambda: rng)


@pytest.fixture(autouse=True)
def garbage():
    """Once there has been a window, only its timer collects, and most tests run no event loop."""
    yield
    if not gc.isenabled():
        gc.collect(1)
