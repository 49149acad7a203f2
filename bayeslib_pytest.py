"""The entry point of the pytest plugin, which loads the rest only for a run that uses nbval.

Every pytest run of the environment imports this file. It lies outside the package because
importing any part of that imports NumPy.
"""

import pytest


def pytest_load_initial_conftests(
    early_config: "pytest.Config", parser: "pytest.Parser", args: list[str]
) -> None:
    options = vars(early_config.known_args_namespace)
    if not (options.get("nbval") or options.get("nbval_lax")):
        return
    try:
        from bayeslib.grading import plugin
    except ModuleNotFoundError:  # The grade extra is not installed.
        if "bayeslib.grading.plugin" in options["plugins"]:
            raise
        return
    early_config.pluginmanager.register(plugin, "bayeslib-marking")
    plugin.pytest_load_initial_conftests(early_config, parser, args)
