import pytest

from tests.ui.driver import Driver


@pytest.fixture
def open_window():
    """Opens windows, and closes any that the test leaves open."""
    drivers = []

    def opener(*arguments, **options):
        options.setdefault("lesson_offered", True)
        drivers.append(Driver(*arguments, **options))
        return drivers[-1]

    yield opener
    for driver in drivers:
        driver.close()
