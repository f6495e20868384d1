"""A tournament resumes only if its agents' identities are those in its `tournament.json`.

An identity covers every function and object of ours that the agent refers to: qualified names,
defaults, closures and instance attributes. So if a case fails here, then folders that learners
have half played with that thing are refused.
"""

import pytest

from released import RELEASES, observe, read

CASES = [
    pytest.param(expression, pinned, id=f"{release.name}-{expression}")
    for release in RELEASES
    for expression, pinned in read(release / "identities.json").items()
]


@pytest.mark.parametrize(("expression", "pinned"), CASES)
def test_an_identity_is_as_released(expression, pinned):
    assert observe.identity(observe.build(expression)) == pinned
