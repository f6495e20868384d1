"""Run notebooks in JupyterLab, and save pictures of them in screenshots/ for proofreading.

python tools/screenshots.py [--dark] [--saved] notebooks/04_alpha_beta.ipynb ...
"""

import argparse
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page

ROOT = Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT / "tests" / "browser"))

from lab import running  # noqa: E402

WIDTH = 1366
HEIGHT = 1500  # Two screens in one picture.
OVERLAP = 40  # So that no line is cut in both of two pictures.
BLANK_END = 200  # The last picture reaches this far past the end.
MILLISECONDS_TO_SETTLE = 2500


def photograph(page: Page, name: str) -> None:
    """Scroll through the open notebook, and save a picture of each part."""
    pane = page.locator(".jp-NotebookPanel:visible .jp-WindowedPanel-outer")
    height = pane.evaluate("pane => pane.scrollHeight")
    step = pane.evaluate("pane => pane.clientHeight") - OVERLAP
    for number, top in enumerate(range(0, height - step + BLANK_END, step)):
        pane.evaluate("(pane, top) => pane.scrollTop = top", top)
        page.wait_for_timeout(200)
        pane.screenshot(path=ROOT / "screenshots" / f"{name}_{number:02}.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("notebooks", nargs="+", type=Path)
    parser.add_argument("--dark", action="store_true", help="use the dark theme")
    parser.add_argument("--saved", action="store_true", help="show saved outputs: run nothing")
    args = parser.parse_args()
    theme = "Dark" if args.dark else "Light"
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as root,
        running(Path(root)) as lab,
    ):
        lab.page.set_viewport_size({"width": WIDTH, "height": HEIGHT})
        for path in args.notebooks:
            lab.open(path.as_posix())
            lab.command("apputils:change-theme", theme=f"JupyterLab {theme}")
            if not args.saved:
                lab.run_all()
            lab.page.wait_for_timeout(MILLISECONDS_TO_SETTLE)
            photograph(lab.page, f"{path.parent.name}_{path.stem}_{theme.lower()}")


if __name__ == "__main__":
    main()
