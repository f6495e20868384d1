"""Files that a release wrote still open, and the work in them still goes on."""

import csv
import json
import os
import shutil

import pytest

from adversarial import arena
from released import RELEASES, observe, read

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
TOURNAMENTS = [
    pytest.param(path.parent, id=f"{release.name}-{path.parent.name}")
    for release in RELEASES
    for path in sorted(release.glob("tournaments/*/plan.json"))
]


def rows(path):
    """Return the rows of a CSV file."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def games(folder):
    """Return a tournament's games, in an order that does not depend on which finished first."""
    found = map(json.loads, (folder / "games.jsonl").read_bytes().splitlines())
    return sorted(found, key=lambda game: (game["players"], game["pair"]))


@each_release
def test_a_notebook_is_regraded_to_the_same_rows_in_the_old_folder(release, tmp_path):
    handed_in = shutil.copytree(release / "handed_in", tmp_path / "handed_in")
    out = shutil.copytree(release / "grades", tmp_path / "grades")
    files = [path for path in out.rglob("*") if path.is_file()]
    long_ago = 1_000_000_000
    for path in files:
        os.utime(path, (long_ago, long_ago))
    observe.command("grade", handed_in, "--out", out)
    assert [path.name for path in files if path.stat().st_mtime == long_ago] == []
    for name in ("grades.csv", "totals.csv"):
        assert rows(out / name) == rows(release / "grades" / name)


@each_release
def test_a_copy_is_updated_and_the_learners_work_is_kept(release, tmp_path):
    copy, fresh = shutil.copytree(release / "copy", tmp_path / "copy"), tmp_path / "fresh"
    observe.command("init", copy)
    observe.command("init", fresh)
    edited = read(release / "copy.json")["edited"]
    assert (copy / edited).read_bytes() == (release / "copy" / edited).read_bytes()
    for name in read(release / "copy" / ".adversarial.json")["files"]:
        if name != edited:
            assert (copy / name).read_bytes() == (fresh / name).read_bytes(), name


@pytest.mark.parametrize("pinned", TOURNAMENTS)
def test_a_finished_tournament_opens(pinned):
    plan = read(pinned / "plan.json")
    game = observe.build(plan["game"]) if plan.get("needs game") else None
    results = arena.load(pinned / "finished", game)
    assert list(results.names) == list(read(pinned / "finished" / "tournament.json")["agents"])
    assert len(results.games()) == len(games(pinned / "finished"))
    for record in results.games():
        assert results.game.is_terminal(record.states[-1])


@pytest.mark.parametrize("pinned", TOURNAMENTS)
def test_a_half_finished_tournament_resumes_to_the_same_games(pinned, tmp_path):
    release, plan = pinned.parents[1], read(pinned / "plan.json")
    out = shutil.copytree(pinned / "half", tmp_path / "out")
    function = observe.learners_function(release)
    if "bytecode" in plan and plan["bytecode"] != observe.bytecode(function):
        # On a Python that compiles it differently, the release refused this folder too. So that one
        # identity is renewed, and `function_that_uses` pins all of it but the bytecode.
        settings = read(out / "tournament.json")
        settings["agents"]["function"] = observe.identity(function)
        (out / "tournament.json").write_text(json.dumps(settings), encoding="utf-8")
    whole_lines, _, _ = (out / "games.jsonl").read_bytes().rpartition(b"\n")
    observe.play_tournament(release, plan, out)
    assert (out / "games.jsonl").read_bytes().startswith(whole_lines)
    assert games(out) == games(pinned / "finished")
    assert rows(out / "standings.csv") == rows(pinned / "finished" / "standings.csv")


@each_release
def test_trained_networks_load(release):
    networks = observe.public("alphago").load(release / "training")
    pinned = read(release / "training.json")
    assert observe.opinions(networks) == pytest.approx(pinned["opinions"], abs=1e-4)
    assert [[entry["stage"], entry["round"]] for entry in networks.log] == pinned["log"]


@each_release
def test_training_resumes_from_its_checkpoints(release, tmp_path):
    pinned = read(release / "training.json")
    rounds = shutil.copytree(release / "training" / "rounds", tmp_path / "rounds")
    kept = {path: path.read_bytes() for path in rounds.iterdir()}
    observe.command("train", tmp_path, *pinned["options"])
    assert all(path.read_bytes() == content for path, content in kept.items())
    networks = observe.public("alphago").load(tmp_path)
    assert [[entry["stage"], entry["round"]] for entry in networks.log] == pinned["log"]
    value, *priors = observe.opinions(networks)
    assert priors == pytest.approx(pinned["opinions"][1:], abs=1e-4)
    # The value network's last round was run here, and processors round differently.
    assert value == pytest.approx(pinned["opinions"][0], abs=0.02)


@each_release
def test_the_opening_book_gives_the_same_answers(release):
    assert observe.book() == read(release / "book.json")
