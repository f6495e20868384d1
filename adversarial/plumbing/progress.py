"""A progress bar that suits a terminal, a log file or a notebook."""

import sys
from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def in_notebook() -> bool:
    """Tell whether this code runs in a Jupyter kernel. IPython is not imported to find out."""
    if "IPython" not in sys.modules:
        return False
    return hasattr(sys.modules["IPython"].get_ipython(), "kernel")


def progress_bar(done: int, total: int, unit: str, shown: bool) -> Any:
    """Make a tqdm bar that stands at `done` of `total`. Unless it is `shown`, it draws nothing."""
    from tqdm import tqdm

    options = {"initial": done, "total": total, "unit": unit, "leave": False, "smoothing": 0}
    if not shown:
        return tqdm(disable=True, **options)
    if in_notebook():
        return _notebook_bar(options)
    if sys.stderr and sys.stderr.isatty():
        return tqdm(mininterval=0.2, **options)
    # A log file keeps every update, so it gets few.
    return tqdm(mininterval=10, delay=10, **options)


def _notebook_bar(options: dict[str, Any]) -> Any:
    """Show tqdm's widget without its text, which would leave a timing in the saved notebook."""
    from IPython.display import display
    from tqdm.notebook import tqdm

    bar = tqdm(display=False, **options)
    view = {"model_id": bar.container.model_id, "version_major": 2, "version_minor": 0}
    display({WIDGET_VIEW: view, "text/plain": ""}, raw=True)
    bar.displayed = True
    return bar
