import pytest

from tests.history.computers import Computer, by_export, by_sync


@pytest.fixture
def a(tmp_path):
    return Computer(tmp_path, "a")


@pytest.fixture
def b(tmp_path):
    return Computer(tmp_path, "b")


@pytest.fixture(params=[by_export, by_sync])
def meet(request):
    """Each way for two histories to meet."""
    return request.param
