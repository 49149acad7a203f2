"""nbval exports only its version. These are the internals that the sandbox and plugin lean on."""

from collections import defaultdict
from inspect import signature
from queue import Empty
from unittest.mock import create_autospec

import nbformat
import pytest
from nbval.kernel import RunningKernel
from nbval.plugin import IPyNbCell, IPyNbFile, NbCellError, pytest_collect_file

from bayeslib.grading.sandbox.execution import nbval_session
from bayeslib.grading.sandbox.forked import ForkedKernel, KernelLostError


def message(kind, **content):
    return {"msg_type": kind, "content": content, "parent_header": {"msg_id": "request"}}


IDLE = message("status", execution_state="idle")
ERROR = message("error", ename="NameError", evalue="x", traceback=[])


@pytest.fixture(autouse=True)
def as_in_the_server(monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")


@pytest.fixture
def path(tmp_path):
    cells = [
        nbformat.v4.new_markdown_cell("Words"),
        nbformat.v4.new_code_cell("first"),
        nbformat.v4.new_code_cell("# NBVAL_SKIP\nsecond"),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "work.ipynb")
    return tmp_path / "work.ipynb"


@pytest.fixture
def cells(path):
    return list(IPyNbFile.from_parent(nbval_session(), path=path).collect())


@pytest.fixture
def kernel(cells):
    kernel = cells[0].parent.kernel = create_autospec(RunningKernel, instance=True)
    kernel.execute_cell_input.return_value = "request"
    kernel.get_message.side_effect = [message("stream", name="stdout", text="1"), IDLE]
    return kernel


def calls(kernel):
    return [name for name, *_ in kernel.method_calls]


def test_a_notebook_is_collected_as_an_ipynb_file(path):
    assert isinstance(pytest_collect_file(path, nbval_session()), IPyNbFile)


def test_code_cells_are_numbered_from_zero_and_no_kernel_is_started(cells):
    assert [(type(cell), cell.cell_num) for cell in cells] == [(IPyNbCell, 0), (IPyNbCell, 1)]
    assert cells[0].parent.kernel is None


def test_a_cell_runs_its_present_source_in_its_parents_kernel(cells, kernel, monkeypatch):
    monkeypatch.setattr(nbval_session().config.option, "nbval_cell_timeout", 7)
    cells[0].cell.source = "pass"
    cells[0].runtest()
    assert calls(kernel) == ["is_alive", "execute_cell_input", "await_reply", *["get_message"] * 2]
    kernel.execute_cell_input.assert_called_with("pass", allow_stdin=False)
    kernel.await_reply.assert_called_with("request", timeout=7)
    assert [output.text for output in cells[0].test_outputs] == ["1"]


def test_only_a_cells_options_make_it_skip(cells, kernel):
    with pytest.raises(pytest.skip.Exception):
        cells[1].runtest()
    cells[1].options = defaultdict(bool)
    cells[1].runtest()
    assert "execute_cell_input" in calls(kernel)


def test_a_late_reply_brings_an_interrupt_and_leaves_the_kernel_running(cells, kernel):
    kernel.await_reply.side_effect = Empty
    cells[0].runtest()
    assert "interrupt" in calls(kernel)
    assert "stop" not in calls(kernel)


def test_an_error_is_raised_once_the_kernel_is_idle(cells, kernel):
    kernel.get_message.side_effect = [ERROR]
    with pytest.raises(NbCellError):
        cells[0].runtest()
    assert calls(kernel)[-1] == "await_idle"


def test_waiting_for_idle_needs_only_get_message(kernel):
    RunningKernel.await_idle(kernel, "request", 1)
    assert calls(kernel) == ["get_message"] * 2


@pytest.mark.parametrize("method", ["await_reply", "get_message"])
def test_the_loss_of_a_kernel_passes_through(cells, kernel, method):
    getattr(kernel, method).side_effect = KernelLostError("crash")
    with pytest.raises(KernelLostError):
        cells[0].runtest()


@pytest.mark.parametrize("name", [name for name in vars(ForkedKernel) if name[0] != "_"])
def test_each_method_of_our_kernel_replaces_one_of_nbvals(name):
    ours, theirs = (signature(getattr(each, name)) for each in (ForkedKernel, RunningKernel))
    assert list(ours.parameters) == list(theirs.parameters)
