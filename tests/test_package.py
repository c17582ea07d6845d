import ast
from importlib.metadata import version
from pathlib import Path

import nltkclf


def test_type_checkers_see_the_names_that_exist():
    stub = ast.parse(Path(nltkclf.__file__).with_suffix(".pyi").read_text())
    imports = [node for node in stub.body if isinstance(node, ast.ImportFrom)]
    declared = {alias.name for node in imports for alias in node.names}
    assert declared | {"__version__"} == set(dir(nltkclf))
    assert all(getattr(nltkclf, name) for name in nltkclf.__all__)


def test_the_version():
    assert version("nltkclf") == nltkclf.__version__
