"""The `warroom` command."""

import argparse
import importlib
import io
import os
import sys
from importlib.metadata import version
from pathlib import Path

from engine.refusal import Refusal


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="warroom", description="A Discord bot for wargame campaigns. Alone, runs the bot."
    )
    top.add_argument("--version", action="version", version=f"Warroom {version('warroom')}")
    commands = top.add_subparsers(dest="command", metavar="COMMAND")

    demo = commands.add_parser("demo", help="try the bot in a browser, with no token")
    demo.add_argument("ruleset", nargs="?", metavar="KEY", help="the rule set (default: choose in the page)")
    demo.add_argument("--empty", action="store_true", help="begin with no campaign, to try /gm practice or /gm create")
    demo.add_argument("--dm", metavar="PLAYER", help="show only this player's DMs, in place of the channel")
    demo.add_argument("--port", type=int, help="the port on 127.0.0.1 (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")

    simulate = commands.add_parser("simulate", help="play whole campaigns with random answers")
    simulate.add_argument("ruleset", metavar="KEY", help="the rule set, such as nb")
    simulate.add_argument("--games", type=int, default=1, metavar="N", help="one is told in full; more are summed up")
    simulate.add_argument("--seed", type=int, default=1, metavar="S", help="the first game's seed (default: 1)")
    simulate.add_argument("--factions", type=int, metavar="N", help="default: 2 to 8, at random")
    simulate.add_argument("--json", action="store_true", help="print the summary as one line of JSON")

    check = commands.add_parser("check", help="read a spreadsheet as the bot would, and list its problems")
    check.add_argument("kind", metavar="KIND", help="the kind of sheet, such as prices")
    check.add_argument("file", type=Path, metavar="FILE", help="a CSV, TSV, XLSX or ODS file")

    template = commands.add_parser("template", help="write a spreadsheet to fill in")
    template.add_argument("kind", metavar="KIND", help="the kind of sheet, such as prices")
    template.add_argument("file", type=Path, nargs="?", metavar="FILE", help="a new file (default: KIND.xlsx)")

    verify = commands.add_parser("verify", help="check every roll in an export")
    verify.add_argument("export", type=Path, metavar="EXPORT", help="a file from /campaign export or /gm export")

    backup = commands.add_parser("backup", help="copy the SQLite database, even while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE", help="a new file")

    restore = commands.add_parser("restore", help="put a backup in the place of the SQLite database")
    restore.add_argument("file", type=Path, metavar="FILE", help="the backup, which is left as it is")

    commands.add_parser("after-restore", help="after pg_restore: change the dice seeds, and erase accounts again")

    transfer = commands.add_parser("transfer", help="copy a SQLite database into the PostgreSQL of DATABASE_URL")
    transfer.add_argument("file", type=Path, metavar="FILE", help="the SQLite file, or a backup of it")

    erase = commands.add_parser("erase", help="erase an account from every campaign, for good")
    erase.add_argument("user", type=int, metavar="USER_ID", help="the account's Discord id")
    return top


def main(argv: list[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A pipe on Windows cannot take every name.
    arguments = vars(parser().parse_args(argv))
    command = arguments.pop("command") or "serve"
    module = importlib.import_module(f"bot.shell.{command.replace('-', '_')}")
    try:
        return int(module.run(**arguments))
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 1
    except BrokenPipeError:
        # Whoever was reading has stopped, and the flush at exit must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
