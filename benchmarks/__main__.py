"""`python dev.py bench [part ...]` measures the figures of docs/performance.md."""

import os
import platform
import subprocess
import sys
import time

PARTS = [
    *("paint", "kernel", "jupyter_ai", "startup", "tokens", "frameworks", "mcp_calls", "calls"),
    *("claude", "notebook_tools"),
    *("matching", "stress", "storage", "documents", "limits"),
]

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"Unknown part {unknown.pop()!r}. The parts are: {', '.join(PARTS)}.")
print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
failed = []
for part in sys.argv[1:] or PARTS:
    print(f"\n## `{part}`\n", flush=True)
    began = time.monotonic()
    # A process each, or one part's heap would count in the next one's memory and collections.
    if subprocess.call([sys.executable, "-c", f"from benchmarks.{part} import main; main()"]):
        failed.append(part)
    print(f"({part} took {time.monotonic() - began:.0f} s)", file=sys.stderr)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
