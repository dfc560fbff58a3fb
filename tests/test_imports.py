"""Import-linter holds the layers. This holds the modules within them."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def test_no_module_imports_itself_by_way_of_others_even_for_type_checking():
    graph = grimp.build_graph("referee", exclude_type_checking_imports=False, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "referee.cli.commands" in imports["referee.cli.main"]
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        pytest.fail("Each of these imports the next: " + ", ".join(reversed(error.args[1])))
