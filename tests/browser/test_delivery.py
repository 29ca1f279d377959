"""An edit reaches Python while the agent's cell runs, and the kernel behaves as ever."""

import pytest
from playwright.sync_api import expect

from .busy import UNTIL_RELEASED, release, start_working
from .kernels import KERNELS
from .person import PLAN, show_list, texts

each_kernel = pytest.mark.parametrize("kernel", KERNELS)

# Each agent ends only once it has heard of an edit, and then resends its stale plan.
STALE_WRITE = f"reply = todo.call('update_todo_list', {{'todos': {PLAN!r}}})"
AGENTS = {
    "blocking": f"while not todo.staged: time.sleep(0.01)\n{STALE_WRITE}",
    "await": f"while not todo.staged: await asyncio.sleep(0.01)\n{STALE_WRITE}",
}
BACKGROUND_AGENT = f"""
def agent():
    global reply
    while not todo.staged: time.sleep(0.01)
    {STALE_WRITE}
thread = threading.Thread(target=agent, daemon=True)
thread.start()
"""


@each_kernel
def test_an_edit_reaches_each_kind_of_agent(open_notebook, kernel):
    notebook = open_notebook(kernel=kernel)
    person = show_list(notebook)
    added = []
    for kind, agent in [*AGENTS.items(), ("background", BACKGROUND_AGENT)]:
        cell = start_working(notebook, agent)
        added.append(f"Added during {kind}")
        person.add(added[-1])
        expect(person.row(added[-1])).to_contain_text("Read by the agent")
        notebook.wait(cell)
        notebook.run("thread.join()" if kind == "background" else "pass")
        assert added[-1] in notebook.value("reply")
    assert sorted(texts(notebook)) == sorted(["Load", "Fit", "Report", *added])
    assert notebook.errors == []


@pytest.mark.parametrize("kernel", ["7.3", "newest"])
def test_on_ipykernel_7_an_edit_is_staged_while_the_cell_makes_no_call(open_notebook, kernel):
    notebook = open_notebook(kernel=kernel)
    person = show_list(notebook)
    cell = start_working(notebook, UNTIL_RELEASED)
    person.rename("Fit", "Fit a tree")
    expect(person.row("Fit a tree")).to_contain_text("Staged")
    assert not notebook.done(cell)


def test_with_ordinary_delivery_an_edit_is_on_its_way_and_arrives_once_after_the_cell(notebook):
    notebook.run(
        "from todo_widget.notebook import shell_stream; shell_stream.attach = lambda *_: None"
    )
    person = show_list(notebook)
    cell = start_working(notebook, f"{UNTIL_RELEASED}\nprint('staged:', len(todo.staged))")
    notebook.js(
        """window.batchesSent = 0;
        kernel.anyMessage.connect((_, { msg }) => {
            window.batchesSent += msg.content.data?.content?.type === "batch";
        });"""
    )
    person.add("Plot")
    notebook.page.wait_for_function("window.batchesSent > 1")
    expect(person.row("Plot")).to_contain_text("On its way")
    release(notebook)
    assert "staged: 0" in notebook.wait(cell)
    expect(person.row("Plot")).to_contain_text("Staged")
    assert notebook.value("[change.text for change in todo.staged]") == ["Plot"]


@each_kernel
def test_run_all_interrupt_and_input_behave_as_without_the_widget(open_notebook, kernel):
    cells = [
        "",
        f"order = []; print('working', flush=True)\n{AGENTS['blocking']}\norder.append(1)",
        "order.append(2)",
        "order.append(input('Your name?'))",
        "print('sleeping', flush=True)\nwhile True: todo.news(); time.sleep(0.01)",
        "order.append('after the interrupt')",
    ]
    notebook = open_notebook(cells, kernel=kernel)
    person = show_list(notebook)
    notebook.js("app.commands.execute('notebook:run-all-cells')")
    notebook.wait_for_text(1, "working")
    person.add("Plot")

    answer = notebook.page.locator(".jp-Stdin-input")
    answer.fill("Ada")
    answer.press("Enter")
    notebook.wait_for_text(4, "sleeping")
    notebook.interrupt()
    notebook.wait_for_text(4, "KeyboardInterrupt")
    notebook.wait_until_idle()

    assert notebook.value("order") == [1, 2, "Ada"]
    assert texts(notebook) == ["Load", "Fit", "Report", "Plot"]


@each_kernel
def test_other_widgets_work_and_come_back_with_ours_after_a_reload(open_notebook, kernel):
    notebook = open_notebook(kernel=kernel)
    person = show_list(notebook)
    notebook.run("import ipywidgets; box = ipywidgets.Checkbox(description='Other'); box")
    start_working(notebook, AGENTS["blocking"])

    notebook.reload()
    notebook.page.get_by_label("Other").check()
    person.add("Plot")

    assert "Plot" in notebook.value("reply")
    assert notebook.value("box.value") is True


@each_kernel
def test_closing_the_last_widget_gives_ipykernel_its_callback_back(open_notebook, kernel):
    notebook = open_notebook(kernel=kernel)
    notebook.run(
        """
from todo_widget import TodoWidget
stream = get_ipython().kernel.shell_stream
own = stream._recv_callback
widgets = [TodoWidget(), TodoWidget()]
tapped = [stream._recv_callback is not own]
for widget in widgets:
    widget.close()
    tapped.append(stream._recv_callback is not own)
"""
    )
    assert notebook.value("tapped") == [True, True, False]
