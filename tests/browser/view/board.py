"""One list in the first cell of a notebook, with the person's and the agent's ways to reach it."""

from playwright.sync_api import expect

from ..servers import until

SETUP = """
import threading, time
from concurrent.futures import ThreadPoolExecutor
from IPython.display import display
from todo_widget import TodoWidget

agent = ThreadPoolExecutor()
todo = TodoWidget()
stop = threading.Event()

def churn(id):
    '''Update one item's note 20 times a second, until `stop` is set.'''
    count = 0
    while not stop.wait(0.05):
        count += 1
        todo.task_list_update(id, "in_progress", f"update {count}")
"""
PLAN = "[x] Load the data\n[-] Clean it\n[ ] Fit a model\n[ ] Plot it"
TEXTS = ["Load the data", "Clean it", "Fit a model", "Plot it"]


def steps(count, done=0):
    """Python source for a list of `count` steps, of which `done` are completed."""
    mark = f"'x' if n <= {done} else '-' if n == {done + 1} else ' '"
    return f"""'\\n'.join('[%s] Step %d' % ({mark}, n) for n in range(1, {count + 1}))"""


class Board:
    def __init__(self, notebook):
        self.notebook, self.page = notebook, notebook.page
        self.root = notebook.cell(0).locator(".tw-root")
        self.rows = self.root.get_by_role("listitem")
        self.texts = self.root.locator(".tw-text")
        self.fields = self.root.get_by_role("textbox", name="Text", exact=True)
        self.new_todo = self.root.get_by_role("textbox", name="New todo")
        self.message = self.root.get_by_role("textbox", name="Message the agent")
        self.find = self.root.get_by_role("textbox", name="Find")
        self.state = self.root.locator(".tw-state").first
        self.scroller = self.root.locator(".tw-scroller")
        self.value = notebook.value

    def run(self, source):
        """Run `source` as the first cell."""
        self.notebook.js("panel.content.model.cells.get(0).sharedModel.setSource(arg)", source)
        self.notebook.run(0)

    def reset(self):
        self.do("stop.set(); todo.close()")
        expect(self.page.locator(".tw-root")).to_have_count(0)
        self.page.evaluate("sessionStorage.clear(); localStorage.clear()")
        self.page.mouse.move(0, 0)

    def show(self, todos=PLAN, then="todo", *, source=None, **settings):
        """Show a new `todo`. `source` gives its items as Python source."""
        made = f"TodoWidget({source or repr(todos)}, **{settings!r})"
        self.run(f"stop = threading.Event()\ntodo = {made}\n{then}")
        expect(self.root.first).to_be_attached()

    def do(self, statements):
        self.value(f"exec({statements!r}, globals())")

    def start(self, call):
        """Make a call on another thread, as an agent in the background would."""
        self.do(f"reply = agent.submit(lambda: {call})")

    def reply(self):
        until(lambda: self.value("reply.done()"), lambda: "the agent's call to return")
        return self.value("str(reply.result())")

    def button(self, name, within=None):
        return (within or self.root).get_by_role("button", name=name, exact=True)

    def click(self, name, within=None):
        self.button(name, within).click()

    def row(self, text):
        return self.rows.filter(has=self.page.get_by_text(text, exact=True)).last

    def row_with_id(self, id):
        return self.root.locator(f"li[data-id='{id}']")

    def field(self, id):
        return self.row_with_id(id).get_by_role("textbox", name="Text")

    def wait_for(self, expression, expected):
        until(
            lambda: self.value(expression) == expected,
            lambda: f"{expression} to be {expected!r}, not {self.value(expression)!r}",
        )

    def wait_until_staged(self, *changes):
        """Each change is a kind and an id, such as "rename 3"."""
        self.wait_for("sorted(f'{c.kind} {c.id}' for c in todo.staged)", sorted(changes))

    def applied(self, field="text"):
        """Press Apply now, and return one field of each item as Python then has it."""
        self.click("Apply now")
        expect(self.button("Apply now")).to_have_count(0)
        return self.value(f"[item.{field} for item in todo.items]")

    def expect_values(self, values):
        def now():
            return self.fields.evaluate_all("fields => fields.map(field => field.value)")

        until(lambda: now() == values, lambda: f"{values}, not {now()}")

    def wait_for_updates(self, count=5):
        """Wait while `churn` makes `count` more updates that reach the page."""
        self.page.wait_for_function(
            """async ([root, count]) => {
                const read = () => {
                    const note = root.querySelector("[aria-current] .tw-note");
                    return Number(note?.textContent.split(" ")[1] ?? 0);
                };
                const goal = read() + count;
                for (let frame = 0; frame < 2000 && read() < goal; frame++) {
                    await new Promise(requestAnimationFrame);
                }
                if (read() < goal) throw new Error("The updates stopped.");
                return true;
            }""",
            arg=[self.root.element_handle(), count],
        )

    def paste(self, text):
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("ControlOrMeta+v")


def open_board(lab, **options):
    notebook = lab.open(
        [SETUP, "'A second cell'"], permissions=["clipboard-read", "clipboard-write"], **options
    )
    notebook.run(0)
    return Board(notebook)
