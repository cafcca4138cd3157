"""The solvers against TopCoder's examples and system tests, and against reference solvers."""

import json

import pytest
from support.reference import FOLDER

from cutcard import contest

CASES = json.loads((FOLDER / "contest.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("name", "case"), [(name, case) for name in contest.__all__ for case in CASES[name]]
)
def test_reference_case(name, case):
    expected = case["expected"]
    if name == "flush":
        expected = pytest.approx(expected, rel=1e-9, abs=1e-9)
    assert getattr(contest, name)(*case["args"]) == expected
