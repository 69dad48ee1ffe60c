import pytest

from tests.web.fixtures import browser, phone, share  # noqa: F401
from tests.web.hall import convention


@pytest.fixture
def hall(share):  # noqa: F811
    """Day 1, waiting for orders. A1 and X1 are on the map."""
    game = convention(commanders=2)
    for line in ("override place A1 at Beja", "override place X1 at Tunis", "weather 1"):
        game.do(line)
    return share(game)
