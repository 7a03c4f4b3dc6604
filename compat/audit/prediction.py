"""Which frameworks an audit that runs nothing speaks of, and how far the specs reach there."""

import subprocess
from dataclasses import replace
from importlib import metadata

from compat.check.session import Setting
from compat.spec.catalog import Catalog
from compat.spec.shipped import SOURCE

ASK_SECONDS = 30
# The current folder holds the audited code, which must not be imported.
ASK_VERSION = "import sys; del sys.path[0]; import importlib.metadata as m; print(m.version(sys.argv[1]))"


def installed_version(package: str | None, python: str | None = None) -> str | None:
    if not package:
        return None
    try:
        if python:
            asked = [python, "-c", ASK_VERSION, package]
            found = subprocess.check_output(asked, text=True, stderr=subprocess.DEVNULL, timeout=ASK_SECONDS)
        else:
            found = metadata.version(package)
    except (metadata.PackageNotFoundError, OSError, subprocess.SubprocessError):
        return None
    return found.strip().partition("+")[0]


class Prediction:
    """It is for the versions that a run would use, and for the recorded ones where there are none."""

    def __init__(self, catalog: Catalog, recorded: Setting, python: str | None) -> None:
        self.catalog, self.python = catalog, python
        source = installed_version(SOURCE)
        self.installed = installed_version(catalog.target.spec.package, python)
        target = replace(recorded.target, version=self.installed or recorded.target.version)
        self.setting = replace(recorded.with_source_version(source) if source else recorded, target=target)

    @property
    def why_never_same(self) -> str | None:
        """That no rule applies says nothing where no rule was ever looked for."""
        source, target = self.setting.source, self.setting.target
        if not self.catalog.target.was_tested_on(target):
            return f"The specs were not tested on {target.device}. Only a run there can judge this call."
        if self.setting.shares_faults and source.version != target.version:
            return f"The specs do not compare {source.version} with {target.version}. Only a run does."
        return None

    @property
    def notices(self) -> list[str]:
        catalog, target = self.catalog, self.setting.target
        said = [
            f"The specs were tested with {tested}. What is different in {version} is not predicted."
            for tested, version in self.setting.untested_versions(catalog)
        ]
        if not catalog.target.was_tested_on(target):
            said.append(f"The findings are those on {catalog.target.spec.device}, not on {target.device}.")
        if self.python and not self.installed and (package := catalog.target.spec.package):
            said.append(f"No {package} was found for {self.python}, so this is for {target.version}.")
        return said
