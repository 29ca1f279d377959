import gc

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """The frameworks' modules live to the end, so no garbage collection need visit them."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()
