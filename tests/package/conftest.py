import tempfile
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def workspace():
    """A folder outside the checkout. Unlike pytest's own, it is removed: a build in it is large."""
    with tempfile.TemporaryDirectory(prefix="warrant-package-") as folder:
        yield Path(folder).resolve()


@pytest.fixture
def scratch(workspace):
    return Path(tempfile.mkdtemp(dir=workspace))
