import pytest

from tests.support.browser import Device, chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def device(browser):
    made = []

    def make(*arguments, **options):
        made.append(Device(browser, *arguments, **options))
        return made[-1]

    yield make
    for each in made:
        each.page.context.close()
    assert [error for each in made for error in each.errors] == []
