"""Telling someone how to install this package. It is not published under its name."""

import json
from importlib.metadata import distribution


def install_command(extra: str) -> str:
    """The pip command that adds an extra, from the place that this copy came from."""
    origin = json.loads(distribution("bayeslib").read_text("direct_url.json") or "{}")
    address = origin.get("url", "git+ADDRESS")
    if "vcs_info" in origin:
        address = f"{origin['vcs_info']['vcs']}+{address}"
    return f'pip install "bayeslib[{extra}] @ {address}"'
