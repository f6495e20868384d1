"""Running the stages in order, with a file for each round, so that a run can stop and go on."""

import json
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import asdict
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
from filelock import FileLock, Timeout

from adversarial.alphago._examples import Examples, joined
from adversarial.alphago._networks import LOG, WEIGHTS, Networks, load
from adversarial.alphago._recipe import Recipe
from adversarial.alphago._stages import STAGES, Round
from adversarial.alphago._storage import FORMAT, Damaged, Groups, read, write
from adversarial.plumbing.files import write_whole
from adversarial.plumbing.machine import cores
from adversarial.plumbing.progress import progress_bar

NETWORKS = {"supervised": "supervised", "improved": "reinforce", "value": "value"}
SHOWN = ("held_out", "against_supervised")


def train(
    folder: str | PathLike[str], recipe: Recipe | None = None, *, progress: bool = True
) -> Networks:
    """Run every stage from nothing, and keep the work in `folder`. A second call resumes."""
    folder, recipe = Path(folder).expanduser(), Recipe() if recipe is None else recipe
    if not isinstance(recipe, Recipe):
        raise TypeError(f"recipe is a Recipe(...), not {recipe!r:.80}.")
    _require_same(folder, recipe)
    (folder / "rounds").mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / "rounds" / "lock").acquire(timeout=0)
    except Timeout:
        raise ValueError(f"Another run is training in {folder} now.") from None
    bar = progress_bar(0, len(STAGES) * recipe.rounds, "round", progress)
    with lock, closing(bar), closing(rounds(folder, recipe)) as entries:
        for entry in entries:
            bar.set_description(entry["stage"], refresh=False)
            bar.set_postfix({name: entry[name] for name in SHOWN if name in entry}, refresh=False)
            bar.update()
    return load(folder)


def _require_same(folder: Path, recipe: Recipe) -> None:
    """Refuse to mix two runs, or to overwrite files that training did not make."""
    made = sorted(folder.glob("rounds/*.npz"))
    for name in (WEIGHTS, LOG):
        if not made and (folder / name).exists():
            raise ValueError(f"{folder / name} would be overwritten. Train in a new folder.")
    for path in made[:1]:
        old = read(path)[0].get("recipe", {})
        changed = [
            f"{k} {old.get(k)}, not {v}" for k, v in asdict(recipe).items() if old.get(k) != v
        ]
        if changed:
            raise ValueError(
                f"The run in {folder} has {'; '.join(changed)}. Use its settings to go on with "
                "it, or a new folder."
            )


def rounds(folder: Path, recipe: Recipe) -> Generator[dict[str, Any], None, None]:
    """The log's entry for each round. A round that is not in `folder` is run first."""

    def path(stage: str, number: int) -> Path:
        return folder / "rounds" / f"{stage}-{number:03}.npz"

    @lru_cache(maxsize=2 * recipe.rounds)
    def saved(stage: str, number: int) -> Groups:
        return read(path(stage, number))[1]

    @cache
    def examples(stage: str) -> tuple[Examples, Examples]:
        held_out, *rest = (Examples(**saved(stage, n)["examples"]) for n in range(recipe.rounds))
        return joined(rest), held_out

    pool, log = ThreadPoolExecutor(cores()), []
    try:
        for index, stage in enumerate(STAGES):
            for number in range(recipe.rounds):
                file, start = path(stage.__name__, number), perf_counter()
                if not file.exists():
                    rng = np.random.default_rng([recipe.seed, index, number])
                    figures, groups = stage(Round(recipe, number, rng, pool.map, saved, examples))
                    figures["seconds"] = perf_counter() - start
                    entry = {"stage": stage.__name__, "round": number + 1}
                    entry |= {name: round(figure, 4) for name, figure in figures.items()}
                    write(file, {"recipe": asdict(recipe), "entry": entry}, groups)
                try:
                    log.append(read(file)[0]["entry"])
                except Damaged as error:
                    raise Damaged(f"{error} Delete it, and that round will be run again.") from None
                yield log[-1]
    finally:
        pool.shutdown(cancel_futures=True)
    final = {name: saved(stage, recipe.rounds - 1)["weights"] for name, stage in NETWORKS.items()}
    write(folder / WEIGHTS, {"recipe": asdict(recipe)}, final)
    write_whole(folder / LOG, "".join(json.dumps({"format": FORMAT} | e) + "\n" for e in log))
