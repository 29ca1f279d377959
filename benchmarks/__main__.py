"""`python dev.py bench [part ...]` prints the tables of docs/performance.md."""

import os
import platform
import subprocess
import sys

PARTS = [
    "paint",
    "kernel",
    "python",
    "matching",
    "limits",
    "storage",
    "documents",
    "frameworks",
    "mcp_calls",
    "tokens",
]

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"Unknown part {unknown.pop()!r}. The parts are: {', '.join(PARTS)}.")
print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for part in sys.argv[1:] or PARTS:
    print(f"\n## {part}\n", flush=True)
    # A process each, or one part's heap would count in the next one's memory and collections.
    code = f"from benchmarks.{part} import main; main()"
    subprocess.run([sys.executable, "-c", code], check=True)
