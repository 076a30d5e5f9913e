"""Test material that is kept outside the repository, in the folder that TABLEKEEP_SHARED names."""

import os
from pathlib import Path

import pytest

WITHOUT_SHARED = "needs TABLEKEEP_SHARED"
"""Begins the reason of the one kind of skip that TABLEKEEP_NO_SKIP allows."""


def shared(name):
    """The path of a file or folder there, such as `markup-cases`. Without it, the test or module skips."""
    __tracebackhide__ = True
    folder = os.environ.get("TABLEKEEP_SHARED")
    if not folder:
        pytest.skip(f"{WITHOUT_SHARED}, a folder that holds {name}", allow_module_level=True)
    if not (path := Path(folder, name)).exists():
        pytest.skip(f"{folder} holds no {name}", allow_module_level=True)
    return path
