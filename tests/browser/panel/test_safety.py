"""The sidebar is accessible, and draws no text as HTML."""

import pytest
from playwright.sync_api import expect

from ..view.test_accessibility import AXE, VIOLATIONS
from .sidebar import IMPORTS, Sidebar

MARKUP = "<img src=x onerror=window.ran=1>"
LINKS = "[docs](https://example.com/docs) [bad](javascript:window.ran=1) [file](file:///etc)"
BUSY_LISTS = f"""{IMPORTS}
asking = TodoWidget([{MARKUP!r}, {LINKS!r}], title={MARKUP!r})
asking.mark_todo(1, "blocked", note={MARKUP!r})
proposing = TodoWidget("[x] Load\\n[-] Fit", approval="always")
for call in (lambda: asking.ask_user({MARKUP!r}, ["Yes", "No"]), lambda: proposing.add_todo("Go")):
    threading.Thread(target=call, daemon=True).start()
"""


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_violation_and_markup_stays_text(open_notebook, theme):
    notebook = open_notebook(reuse=False)
    page = notebook.page
    notebook.theme(theme)
    page.evaluate(AXE)
    sidebar = Sidebar(notebook).open()
    assert sidebar.root.evaluate(VIOLATIONS) == []
    sidebar.close()

    notebook.run(BUSY_LISTS)
    notebook.command("launcher:create")
    notebook.js("void kernel.requestExecute({ code: 'asking.mark_todo(2, \"blocked\")' })")
    expect(sidebar.toasts.filter(has_text="javascript:")).to_be_visible()
    sidebar.open()
    expect(sidebar.root.get_by_role("button", name="Approve")).to_be_visible()
    expect(sidebar.root.get_by_role("button", name="Yes")).to_be_visible()

    assert sidebar.root.evaluate(VIOLATIONS) == []
    assert sidebar.status.evaluate(VIOLATIONS) == []
    expect(sidebar.root).to_contain_text(MARKUP)
    links = sidebar.root.locator("a").evaluate_all("links => links.map(link => link.href)")
    assert set(links) == {"https://example.com/docs"}
    assert page.locator("img[src=x]").count() == 0
    assert not page.evaluate("window.ran")
