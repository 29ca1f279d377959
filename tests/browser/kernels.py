"""The kernels under test. The older ones shadow the installed packages on PYTHONPATH."""

import json
import os
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

ROOT = Path(__file__).parents[2]
_FOLDER = ROOT / ".kernels"
KERNELS = ["6.31", "7.3", "newest"]
"""Each receives messages in its own way. "7.0" can be asked for too."""

# What Colab has installed. Its kernels have imported most of these before the first cell runs.
COLAB = [
    "ipykernel==6.17.1",
    "anywidget==0.9.21",
    "ipython==7.34.0",
    "ipywidgets==7.7.1",
    "jupyter-client==7.4.9",
    "traitlets==5.7.1",
]
# Installed without their dependencies, so those that the newest versions have dropped are named.
_OLDER = {
    "6.31": ["ipykernel==6.31.*", "nest-asyncio"],
    "7.0": ["ipykernel==7.0.*", "nest-asyncio"],
    "7.3": ["ipykernel==7.3.*", "nest-asyncio2"],
}
# ipykernel 7.0 to 7.3 send replies on the shell socket behind its stream's back. That swallows the
# wake-up of a request that arrives at the same moment, and the kernel never hears that client
# again. 7.4 sends through the stream, and this line makes the older ones do the same.
_REPLY_THROUGH_THE_STREAM = (
    "get_ipython().kernel.shell_channel_thread.manager._shell_socket"
    " = get_ipython().kernel.shell_stream"
)


def write_kernelspecs(data_folder, python):
    """All at once, since a page reads them as it starts."""
    for kernel in ["newest", *_OLDER]:
        launch = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        spec = {"argv": launch, "display_name": "Python 3", "language": "python"}
        if kernel != "newest":
            spec["env"] = {"PYTHONPATH": f"{_FOLDER / kernel}{os.pathsep}{ROOT}"}
        if kernel.startswith("7."):
            launch.append(f"--IPKernelApp.code_to_run={_REPLY_THROUGH_THE_STREAM}")
        folder = data_folder / "kernels" / f"ipykernel-{kernel}"
        folder.mkdir(parents=True)
        (folder / "kernel.json").write_text(json.dumps(spec))


def install_kernel(kernel):
    """Install its packages if need be, and return what a notebook's metadata says of it."""
    if kernel != "newest":
        _install_once(_OLDER[kernel], _FOLDER / kernel)
    return {"name": f"ipykernel-{kernel}", "display_name": "Python 3", "language": "python"}


def _install_once(packages, target):
    installed = target / "installed.txt"
    target.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{target}.lock", timeout=150):  # Tests run in several processes.
        if not installed.exists() or installed.read_text().split() != packages:
            uv = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--no-deps"]
            subprocess.run([*uv, "--target", target, *packages], check=True, timeout=150)
            installed.write_text("\n".join(packages))
