"""Where the shipped specs are. It imports little, so that an audit can start to read before they load."""

import json
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
SHIPPED = PACKAGE / "specs" if (PACKAGE / "specs").is_dir() else PACKAGE.parent / "specs"
SOURCE = "torch"
DEFAULT_TARGET = "mindspore"


def recorded_apis() -> set[str]:
    """The source APIs whose signatures ship. A user's specs can add others."""
    return set(json.loads((SHIPPED / SOURCE / "signatures.json").read_bytes())["signatures"])
