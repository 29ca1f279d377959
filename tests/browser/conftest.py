from contextlib import ExitStack

import pytest

from .harness import Lab


# Not for the whole session: while Playwright runs, other tests could not call `asyncio.run`.
@pytest.fixture(scope="package")
def lab():
    with Lab() as lab:
        yield lab


@pytest.fixture
def open_notebook(lab, request):
    """`Lab.open`, closing what it opened when the test ends. It reuses a page if it can."""
    failures, opened = request.session.testsfailed, []
    with ExitStack() as stack:

        def open_notebook(*args, reuse=True, **options):
            opened.append(stack.enter_context(lab.open(*args, reuse=reuse, **options)))
            return opened[-1]

        yield open_notebook
        if request.session.testsfailed > failures:  # Its pages could be in any state.
            for notebook in opened:
                notebook.on_leaving_page = None


@pytest.fixture
def notebook(open_notebook):
    """An empty notebook in JupyterLab, on the newest ipykernel."""
    return open_notebook()
