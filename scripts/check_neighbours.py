"""Checks that installing this package, with its extras, breaks nothing that people already have.

pip keeps an installed version if the new package accepts it. If not, it replaces that version
without regard for what else needs it. This works out the same result, and installs nothing.
"""

import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import tomllib

from tests.browser.kernels import COLAB, ROOT

NEIGHBOURS = [["jupyter-ai>=3.2"], ["notebook-intelligence"], COLAB]
OPTIONS = ["--quiet", "--no-annotate", "--no-header", "--python-version=3.12"]


def resolve(wanted: list[str], installed: dict[str, str]) -> dict[str, str]:
    """The versions that satisfy `wanted`, preferring those that are `installed`."""
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "versions.txt"
        output.write_text("\n".join(pins(installed)))
        command = [sys.executable, "-m", "uv", "pip", "compile", "-", "-o", str(output), *OPTIONS]
        subprocess.run(command, input="\n".join(wanted), text=True, check=True, cwd=ROOT)
        return dict(line.split("==") for line in output.read_text().splitlines() if "==" in line)


def pins(versions: dict[str, str]) -> list[str]:
    return [f"{name}=={version}" for name, version in versions.items()]


def check(neighbour: list[str]) -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = ",".join(sorted(project["optional-dependencies"].keys() - {"dev", "tour"}))
    before = resolve(neighbour, {})
    after = before | resolve([f".[{extras}]"], before)
    replaced = {name: after[name] for name in before if after[name] != before[name]}
    if replaced:
        resolve(pins(after), after)  # Fails, naming the conflict.
    print(f"Beside {neighbour[0]}: no conflict, and {len(replaced)} packages replaced.")


if __name__ == "__main__":
    with ThreadPoolExecutor() as threads:
        list(threads.map(check, NEIGHBOURS))
