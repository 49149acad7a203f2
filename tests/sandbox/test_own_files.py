"""A notebook can work with files of its own, as it does in Jupyter."""

import pytest

from tests.sandbox.sample import gist, run_one, value_of


def test_a_module_that_a_cell_writes_can_be_imported(runner):
    cells = "%%writefile helper.py\nquarter = 1 / 4", "from helper import quarter as share"
    assert gist(run_one(runner, *cells))["share"] == 0.25


@pytest.mark.parametrize(
    "code",
    [
        "shutil.copy('old/data', 'new')",
        "shutil.copy2('old/data', 'new')",
        "shutil.move('old/data', 'new')",
        "shutil.copytree('old', 'new', dirs_exist_ok=True)",
    ],
)
def test_files_can_be_copied_and_moved(runner, code):
    before = "import os, shutil\nos.mkdir('old'), os.mkdir('new')\nopen('old/data', 'w').write('1')"
    assert value_of(runner, f"{before}\n{code}\nshare = int(open('new/data').read())") == 1
