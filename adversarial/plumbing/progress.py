"""A progress bar that suits a terminal, a log file or a notebook."""

import sys
from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def in_notebook() -> bool:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return hasattr(shell, "kernel")


def progress_bar(done: int, total: int, unit: str, shown: bool) -> Any:
    from tqdm import tqdm

    options = {"initial": done, "total": total, "unit": unit, "leave": False, "smoothing": 0}
    if shown and in_notebook():
        from IPython.display import display
        from tqdm.notebook import tqdm as widget

        bar = widget(display=False, **options)
        # Without tqdm's text, which would leave a timing in the saved notebook.
        view = {"model_id": bar.container.model_id, "version_major": 2, "version_minor": 0}
        display({WIDGET_VIEW: view, "text/plain": ""}, raw=True)
        bar.displayed = True
        return bar
    watched = bool(sys.stderr) and sys.stderr.isatty()
    pause = {"mininterval": 0.2 if watched else 10, "delay": 0 if watched else 10}
    return tqdm(disable=not shown, **pause, **options)
