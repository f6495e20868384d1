import compileall
import re
from pathlib import Path

from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=80, deadline=None, database=None)
settings.load_profile("quick")


def pytest_configure(config):
    """Compile the package once, since the tests and notebooks start hundreds of processes.

    Python would do so by itself, except where PYTHONDONTWRITEBYTECODE is set.
    """
    if not hasattr(config, "workerinput"):  # Only pytest-xdist's workers have it.
        package = Path(__file__).parent.parent / "adversarial"
        compileall.compile_dir(package, quiet=2, rx=re.compile(r"\.pct\.py$"))
