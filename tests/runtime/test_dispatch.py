import subprocess
import sys

import pytest

from pyside import runtime as rt
from pyside.errors import PysideError
from pyside.rtypes import RList
from pyside.runtime.dispatch import METHODS, dispatch, method
from pyside.runtime.registry import REGISTRY

FIT = RList([], None, {"class": ["special", "fit"]})


@pytest.fixture(autouse=True)
def describe():
    @method("describe", "fit")
    def describe_fit(x, loadings=False, cutoff=0.1, cut_rows=False):
        return loadings, cutoff

    yield
    del METHODS["describe"]


def test_a_method_is_inherited_and_takes_abbreviated_names():
    assert dispatch("describe", FIT, loading=True, cuto=0.5) == (True, 0.5)


@pytest.mark.parametrize(("name", "fault"), [("cut", "is ambiguous"), ("sort", "is not supported")])
def test_no_argument_is_swallowed(name, fault):
    with pytest.raises(PysideError, match=f'"{name}" {fault}'):
        dispatch("describe", FIT, **{name: 1})


def test_a_class_without_a_method_is_named():
    with pytest.raises(PysideError, match='class "numeric"'):
        dispatch("describe", 1.0)


def test_every_base_function_is_exported_under_the_name_that_ports_call():
    for entry in REGISTRY.values():
        if entry.function.__module__.startswith("pyside.runtime.base."):
            assert getattr(rt, entry.python_name) is entry.function, entry.r_name


def test_importing_the_runtime_loads_nothing_heavy():
    code = "import sys, pyside.runtime; print(*{'scipy', 'matplotlib', 'rpy2'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
