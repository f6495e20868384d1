"""A plugin of pytest: where an extra is not installed, skip what needs it, and say why."""

import json
import re
from functools import cache

import pytest

EXTRA_NAMED = re.compile(r"the extra `(\w+)`")


@cache
def absent_from_notebook(path):
    """List the packages that are missing from the extras that a notebook names at its top."""
    from adversarial.plumbing.extras import missing

    top = ""
    for cell in json.loads(path.read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            break
        top += "".join(cell["source"])
    return [package for extra in EXTRA_NAMED.findall(top) for package in missing(extra)]


def is_missing_extra(error):
    """Tell whether an error, or one that led to it, says that an extra is not installed."""
    from adversarial.plumbing.extras import EXTRAS, MissingExtra, missing

    absent = [package for extra in EXTRAS for package in missing(extra)]
    while absent and error is not None:
        if isinstance(error, MissingExtra):
            return True
        if isinstance(error, ModuleNotFoundError) and error.name in absent:
            return True
        error = error.__cause__ or error.__context__
    return False


def skip_if_missing_extra(report, call):
    if report.failed and call.excinfo and is_missing_extra(call.excinfo.value):
        report.outcome = "skipped"
        report.longrepr = (report.fspath, 0, "It needs an extra that is not installed.")


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.suffix == ".ipynb" and (absent := absent_from_notebook(item.path)):
            item.add_marker(pytest.mark.skip(reason=f"It needs {', '.join(absent)}."))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    report = yield
    skip_if_missing_extra(report, report.call)
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(call):
    report = yield
    skip_if_missing_extra(report, call)
    return report
