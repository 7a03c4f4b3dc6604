import pytest


@pytest.fixture
def site_of(opparity, write_files):
    """What an audit says of one call."""

    def audit(call, *flags):
        folder = write_files({"model.py": f"import torch.nn as nn, torch.nn.functional as F\n{call}"})
        (site,) = opparity("audit", folder / "model.py", "--format=json", *flags).json["sites"]
        return site

    return audit
