import pytest

from tests.web.hall import Hall
from tests.web.phone import CHROMIUM, Phone


@pytest.fixture
def share():
    halls = []

    def share(game, port=0):
        halls.append(Hall(game, port))
        return halls[-1]

    yield share
    for hall in halls:
        hall.server.stop()


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("Chromium is not installed, so the phone pages were not tried in a browser")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])


@pytest.fixture
def phone(browser):
    """No script may fail, and nothing may break the content policy."""
    phones = []

    def phone(link, *screen, **options):
        phones.append(Phone(browser, link, *screen, **options))
        return phones[-1]

    yield phone
    for each in phones:
        each.context.close()
    assert not [fault for each in phones for fault in each.faults]
