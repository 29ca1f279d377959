"""docs/mcp.md, run as it is printed, in a kernel."""

import re
from pathlib import Path

from jupyter_client.manager import run_kernel

from examples.scripted_api import call
from tests.claude.agent import DONE

ROOT = Path(__file__).parents[2]


def output_of(kernel, code):
    messages = []
    reply = kernel.execute_interactive(code, output_hook=messages.append, timeout=60)
    assert reply["content"]["status"] == "ok", reply["content"]
    results = [m["content"]["data"] for m in messages if m["msg_type"] == "execute_result"]
    return "".join(data["text/plain"] for data in results)


def test_the_examples_run_and_show_what_the_page_says(api, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    api.script = iter([call("update_todo_list", todos="[ ] Count the leavers"), DONE])
    page = (ROOT / "docs" / "mcp.md").read_text("utf-8")
    cells = re.findall(r"^```python\n(.*?)^```\n(?:\n```text\n(.*?)\n```)?", page, re.S | re.M)
    with run_kernel(cwd=tmp_path) as kernel:
        outputs = [output_of(kernel, code) for code, _ in cells]
    assert outputs[-1] == cells[-1][1]
    assert "Count the leavers" in (tmp_path / "churn.jsonl").read_text("utf-8")
