"""A seeded random visitor for each client. tests/README.md says how to let one run for longer."""
import os

import pytest

from proxy import Tap
from visitor_page import PageVisitor
from visitor_terminal import TerminalVisitor

SEEDS = [int(seed) for seed in os.environ.get("VISITOR_SEEDS", "1").split()]
STEPS = 120


@pytest.fixture
def tap(arcade):
    with Tap(arcade.server.port) as made:
        yield made


def report(counts):
    print(dict(counts))
    assert counts["offered"] and counts["harmless"] and counts["others"]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_visitor_to_the_page_meets_no_fault(arcade, tap, browser, seed):
    report(PageVisitor(arcade, tap, seed, browser("/", address=tap.address)).wander(STEPS))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_visitor_to_the_terminal_meets_no_fault(arcade, tap, terminal, seed, monkeypatch):
    monkeypatch.chdir(arcade.folder)  # where its clips go
    report(TerminalVisitor(arcade, tap, seed, terminal).wander(STEPS))
