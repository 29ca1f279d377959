import pytest

from .stack import Stack, install


@pytest.fixture(scope="package")
def stack(tmp_path_factory):
    install()
    with Stack(tmp_path_factory.mktemp("jupyter-ai")) as stack:
        yield stack
