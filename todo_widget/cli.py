"""The `todo-widget` command."""

import argparse
import asyncio
import sys
from contextlib import suppress

from .integrations.extras import needs_extra


def main() -> None:
    parser = argparse.ArgumentParser(prog="todo-widget")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    summary = "connect an MCP client, over stdio, to the list that runs todo.serve_mcp()"
    mcp = commands.add_parser("mcp", help=summary, description=summary)
    mcp.add_argument("--list", metavar="NAME", help="the list's title, or its notebook's name")
    arguments = parser.parse_args()
    try:
        with needs_extra("mcp"):
            from .integrations.mcp.bridge import Bridge
    except ImportError as error:
        sys.exit(str(error))
    if sys.stdin.isatty():
        print("Waiting for an MCP client. Put this command in its settings.", file=sys.stderr)
    with suppress(KeyboardInterrupt):
        asyncio.run(Bridge(arguments.list).run())
