import io
import json
import os
import pty
import subprocess
import sys
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from bot.cli import main
from engine.rulesets import rule_sets

WARROOM = [sys.executable, "-c", "import sys, bot.cli; sys.exit(bot.cli.main())"]


class Unauthorised(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(401)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(b'{"message": "401: Unauthorized", "code": 0}')

    def log_message(self, *args):
        pass


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty folder, and a Discord on loopback that rejects every token."""
    server = HTTPServer(("127.0.0.1", 0), Unauthorised)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "DATABASE_URL", "SHARD_COUNT", "SHARD_IDS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("DISCORD_API_URL", f"http://127.0.0.1:{server.server_port}/api/v10")
    monkeypatch.setenv("DISCORD_GATEWAY_URL", f"ws://127.0.0.1:{server.server_port}")
    yield tmp_path
    server.shutdown()
    server.server_close()


def test_with_no_token_and_no_terminal_it_gives_the_steps(home, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert main([]) == 1
    assert "Reset Token" in capsys.readouterr().err


def test_at_a_terminal_it_asks_for_the_token_saves_it_privately_and_explains_a_rejection(home):
    keyboard, terminal = pty.openpty()
    with subprocess.Popen(
        WARROOM, stdin=terminal, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True
    ) as process:
        prompt = b""
        while b"Paste it here" not in prompt:
            prompt += os.read(process.stderr.fileno(), 1000) or pytest.fail(str(prompt))
        os.write(keyboard, b"abc.secret\n")
        out, err = process.communicate(timeout=60)
    os.close(keyboard)
    os.close(terminal)
    assert process.returncode == 1
    assert err.decode().strip().splitlines()[-1].startswith("Discord rejected the token")
    assert b"Traceback" not in err
    assert b"abc.secret" not in out + err
    assert "abc.secret" in (home / ".env").read_text()
    assert (home / ".env").stat().st_mode & 0o777 == 0o600


def test_a_bad_variable_is_named(home, monkeypatch, capsys):
    monkeypatch.setenv("SHARD_IDS", "0,2")
    monkeypatch.setenv("SHARD_COUNT", "2")
    assert main([]) == 1
    assert "SHARD_COUNT must be" in capsys.readouterr().err


def test_simulate_tells_one_campaign_in_full(capsys):
    assert main(["simulate", "nb", "--seed", "3", "--factions", "3"]) == 0
    account = capsys.readouterr().out
    assert "The campaign begins" in account
    assert "🏆" in account
    assert "Dune" not in account


def test_simulate_sums_up_many_as_json(capsys):
    assert main(["simulate", "nb", "--games", "20", "--json"]) == 0
    summary = json.loads(capsys.readouterr().out.splitlines()[-1])
    assert (summary["games"], summary["finished"]) == (20, 20)
    assert summary["commands"] > 200


def test_simulate_fails_if_a_game_sticks(monkeypatch, capsys):
    monkeypatch.setitem(rule_sets(), "nb", replace(rule_sets()["nb"], plays={}))
    assert main(["simulate", "nb", "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["finished"] == 0


@pytest.mark.parametrize("arguments", [["chess"], ["nb", "--games", "0"], ["nb", "--factions", "1"]])
def test_simulate_refuses_bad_arguments_in_one_line(arguments, capsys):
    assert main(["simulate", *arguments]) == 1
    assert capsys.readouterr().err.count("\n") == 1
