import pytest

from tests.claude.agent import scripted_model


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(autouse=True)
def api(tmp_path):
    with scripted_model(tmp_path) as api:
        yield api
