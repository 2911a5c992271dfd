"""A mistake in a table of rules is reported with its file, its line and its rule."""

import re
import runpy

import pytest

from iseldiff.model.selection import MODELLED_TARGETS, backend_of
from iseldiff.model.selection.rules import RuleError, RuleSet, rules

TABLE = '''from iseldiff.model.selection.rules import RuleSet, rules

TABLE = """
[DAGCombiner::visitADD] Nothing is added.
add-zero: (add x 0) => x
RULE
"""
RuleSet(rules(TABLE)).check()
'''


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("bad: (plus x y) => x", "plus"),
        ("bad: (add x y z) => x", "operands"),
        ("bad: (add x y => x", ""),
        ("bad: (add x y) => z", "`z`"),
        ("bad: (add x #c) if is_powre(c) => x", "nothing is called `is_powre`"),
        ("bad: (add x #c) if c > => x", "its Python is wrong"),
        ("bad: (add x g) => x", "the name `g` is taken"),
        ("bad: (add x y) => (sub x)", "operands"),
        ("add-zero: (sub x 0) => x", "another rule has this name"),
    ],
)
def test_a_mistake_is_reported_where_it_stands(tmp_path, rule, message):
    path = tmp_path / "table.py"
    path.write_text(TABLE.replace("RULE", rule))
    with pytest.raises(RuleError, match=f"table.py:6: rule {rule.partition(':')[0]}: .*{re.escape(message)}"):
        runpy.run_path(str(path))


def test_a_rule_must_say_what_it_mirrors(tmp_path):
    path = tmp_path / "table.py"
    path.write_text(TABLE.replace("[DAGCombiner::visitADD] Nothing is added.", "").replace("RULE", ""))
    with pytest.raises(RuleError, match="rule add-zero: no heading"):
        runpy.run_path(str(path))


def test_loading_a_model_checks_its_rules(monkeypatch):
    broken = RuleSet(rules("[DAGCombiner::visitADD] Why.\nnever-matches: (add x y) if misspelt(x) => x"))
    monkeypatch.setitem(vars(backend_of("x86_64")), "selection", broken)
    with pytest.raises(RuleError, match="never-matches: nothing is called `misspelt`"):
        backend_of.__wrapped__("x86_64")


@pytest.mark.parametrize("target", MODELLED_TARGETS)
def test_a_name_stands_for_one_rule(target):
    backend, texts = backend_of(target), {}
    for stage in (*backend.rewrites, backend.selection):
        assert [rule.name for rule in stage.rules if texts.setdefault(rule.name, rule.text) != rule.text] == []
