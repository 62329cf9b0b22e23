"""The manual's shell commands, checked against the real parsers and the project's files."""

import re
import shlex
import shutil
import subprocess
import tomllib
from importlib.util import find_spec
from itertools import takewhile

import pytest

from benchmarks import cases
from bot.cli import parser
from bot.sheets import kinds
from engine.rulesets import rule_sets
from tests.support.manual import PAGES, ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
UV_OPTIONS = {"--extra": PROJECT["project"]["optional-dependencies"], "--group": PROJECT["dependency-groups"]}
STAND_INS = {"KEY": "nb", "KIND": "rulebook", "N": "1", "S": "1", "USER_ID": "1", "joust": "nb"}
"""Joust is the tutorial's game, which tests/engine/test_tutorial.py plays."""
EXAMPLES = [(page, text) for page in PAGES.values() for text in page.examples(r"(uv|warroom|python -m|pytest)( |$)")]


def words_of(text):
    """Return the first command of a line, with its optional parts and a value for each placeholder."""
    words = shlex.split(re.sub(r"[\[\]]", "", text), comments=True)
    return [STAND_INS.get(word, word) for word in takewhile(lambda word: word not in ("&&", "|", ">"), words)]


def check_uv(verb, *words):
    while words and words[0].startswith("--"):
        option, *words = words
        if option in UV_OPTIONS:
            name, *words = words
            assert name in UV_OPTIONS[option]
    if verb == "run":
        check(*words)


def check_warroom(*words):
    if len(words) == 1 and not words[0].startswith("-"):  # A command is named, without its arguments.
        assert re.search(rf"^ +{words[0]}\s", parser().format_help(), re.MULTILINE)
        return
    arguments = vars(parser().parse_args(words))
    assert arguments.get("ruleset") in (None, *rule_sets())
    assert arguments.get("kind") in (None, *kinds())


def check(program, *words):
    match program, *words:
        case "uv", *_:
            check_uv(*words)
        case "warroom", *_:
            check_warroom(*words)
        case "python", "-m", "benchmarks", *names:
            assert {name for name in names if name.islower() and name != "--all"} <= set(cases.names())
        case "python", "-m", module, *_:
            assert find_spec(module)
        case "pytest", *_:
            assert all((ROOT / word).exists() for word in words if word.startswith("tests"))
        case _:
            assert find_spec(program)


@pytest.mark.parametrize(("page", "text"), EXAMPLES, ids=str)
def test_a_shell_command_is_understood(page, text):
    check(*words_of(text))


@pytest.mark.parametrize(
    "text",
    ["warroom demo chess", "warroom demo --full", "warroom repair", "uv run --extra toy warroom", "python -m nowhere"],
)
def test_a_wrong_one_would_be_noticed(text):
    with pytest.raises((AssertionError, SystemExit)):
        check(*words_of(text))


@pytest.mark.skipif(not shutil.which("sh"), reason="There is no sh")
def test_every_script_is_well_formed():
    scripts = "\n".join(block for page in PAGES.values() for block in page.blocks("sh"))
    subprocess.run(["sh", "-n"], input=scripts, text=True, check=True)
