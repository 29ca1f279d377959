"""Imports point one way. Those inside functions count; those for type checkers alone do not."""

from graphlib import TopologicalSorter

import grimp
import pytest


@pytest.fixture(scope="module")
def imports():
    graph = grimp.build_graph("todo_widget", exclude_type_checking_imports=True, cache_dir=None)
    return {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}


def test_no_imports_run_in_a_circle(imports):
    assert imports["todo_widget.todo_list"]
    TopologicalSorter(imports).prepare()  # Raises, naming the circle.


def test_the_core_imports_nothing_of_ours_from_outside_it(imports):
    core = {module for module in imports if module.startswith("todo_widget.core")}
    assert {(module, other) for module in core for other in imports[module] - core} == set()
