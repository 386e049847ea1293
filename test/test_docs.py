"""The manual's examples run."""

import re

import pytest
from support import ROOT


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def test_the_example_of_primitives_reaches_its_goals():
    exec(blocks("primitives.md", "python")[0], names := {})
    assert names["state"].position == pytest.approx([0.5, 4], abs=0.01)
    assert names["both"].position[-1] == pytest.approx([0, 0], abs=0.01)


def test_the_example_of_improving_finds_its_via_point():
    exec(blocks("moves.md", "python")[1], names := {})
    assert names["best"].rollout(0.01).position[30, 0] == pytest.approx(0.4, abs=0.01)
