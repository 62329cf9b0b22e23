"""Installed outside the checkout, Warroom migrates a new database and plays."""

import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PLAY = """
import asyncio, bot
from bot.shell.demo import demo

async def main():
    async with demo() as preview:
        print(bot.__file__, preview.channel.history()[-1].embeds[0].title)

asyncio.run(main())
"""


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_plays(tmp_path, source):
    copy, elsewhere = tmp_path / "copy", tmp_path / "elsewhere"
    for folder in ("bot", "engine", "migrations"):
        shutil.copytree(ROOT / folder, copy / folder)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    if source == "wheel":
        run("uv", "build", "--wheel", cwd=copy)
        url = next((copy / "dist").glob("*.whl")).as_uri()
    else:
        run("git", "init", cwd=copy)
        run("git", "add", ".", cwd=copy)
        author = "-c", "user.name=Test", "-c", "user.email=test@example.com"
        run("git", *author, "commit", "--no-gpg-sign", "-m", "Test", cwd=copy)
        url = f"git+{copy.as_uri()}"
    run("uv", "venv", elsewhere, cwd=tmp_path)
    run("uv", "pip", "install", "--python", elsewhere, f"warroom[demo] @ {url}", cwd=tmp_path)
    shutil.rmtree(copy)

    assert '"finished": 2' in run(
        elsewhere / "bin" / "warroom", "simulate", "nb", "--games", "2", "--json", cwd=elsewhere
    )
    played = run(elsewhere / "bin" / "python", "-c", PLAY, cwd=elsewhere)
    assert played.startswith(str(elsewhere))
    assert "Round 2 · Declaration" in played
