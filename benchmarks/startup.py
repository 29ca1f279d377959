"""JupyterLab's start with no list, with the extension and without it."""

from statistics import median

from tests.browser.harness import Lab

from .report import table

ROUNDS = 9
# It runs once the page is parsed, and before JupyterLab's own scripts.
_LEAVE_OUT = """document.addEventListener("readystatechange", () => {
    const element = document.getElementById("jupyter-config-data");
    const config = JSON.parse(element.textContent);
    const others = config.federated_extensions.filter((it) => it.name !== "todo-widget");
    element.textContent = JSON.stringify({ ...config, federated_extensions: others });
}, { once: true })"""


def start(lab, extension):
    """Milliseconds until the layout is restored: by the clock, and of the page's CPU time."""

    page = lab.new_page()
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    if not extension:
        page.add_init_script(_LEAVE_OUT)
    page.goto(lab.server.link("lab"), wait_until="commit")
    page.wait_for_function("() => !!window.jupyterapp")
    clock = page.evaluate("jupyterapp.restored.then(() => performance.now())")
    metrics = {it["name"]: it["value"] for it in devtools.send("Performance.getMetrics")["metrics"]}
    assert page.evaluate("jupyterapp.hasPlugin('todo-widget:plugin')") == extension
    page.context.close()
    return clock, metrics["TaskDuration"] * 1000


def main():
    with Lab() as lab:
        start(lab, True)  # The server's first page is slower.
        rounds = [
            {extension: start(lab, extension) for extension in (number % 2 == 0, number % 2 == 1)}
            for number in range(ROUNDS)
        ]

    def row(what, column):
        without, with_it = ([each[kind][column] for each in rounds] for kind in (False, True))
        added = median(b / a - 1 for a, b in zip(without, with_it, strict=True))
        return [what, median(without), median(with_it), f"{added:+.1%}"]

    header = ["JupyterLab's start, ms", "Without the extension", "With it", "Added"]
    table(header, [row("Clock", 0), row("Page's CPU time", 1)])
