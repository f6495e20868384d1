"""The files that the guides tell a reader to add must pass the project's own linters."""

import os
import shutil
import subprocess
import sys

import build
import guide


def test_the_guides_games_and_chapter_pass_the_linters(tmp_path):
    for name in ("adversarial", "tools"):
        shutil.copytree(build.ROOT / name, tmp_path / name)
    shutil.copy(build.ROOT / "pyproject.toml", tmp_path)
    files = {f"adversarial/games/{name}": code for name, code in guide.FILES.items()}
    chapter = "adversarial/chapters/ch90_longest_game"
    for name in ("__init__.py", "checks.py"):
        files[f"{chapter}/{name}"] = guide.CHAPTER_FILES[name]
    files[f"{chapter}/user.py"] = "from adversarial.games import Chomp\n\nGAME = Chomp(3, 4)\n"
    (tmp_path / chapter).mkdir(exist_ok=True)
    for name, code in files.items():
        (tmp_path / name).write_text(code, encoding="utf-8")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}

    def python(*words):
        subprocess.run([sys.executable, *words], cwd=tmp_path, env=environment, check=True)

    python("-m", "ruff", "check", *files)
    python("-m", "ruff", "format", "--check", *files)
    python("tools/import_rules.py")
    python("-m", "mypy", *files)
