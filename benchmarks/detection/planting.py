"""Makes a folder of specs whose worker is the one with planted faults."""

from pathlib import Path

import yaml

from compat.spec.shipped import PACKAGE, SHIPPED

# The worker's own modules have to be found before it is run.
LAUNCH = """import runpy, sys
sys.path.insert(0, sys.argv.pop(1))
runpy.run_path(sys.argv.pop(1), run_name="__main__")"""


def write_target(folder: Path, plant: Path, **changes: object) -> None:
    """`folder/target.yaml`: MindSpore as shipped, but with the fault that the file `plant` holds."""
    target = yaml.safe_load((SHIPPED / "mindspore" / "target.yaml").read_text(encoding="utf-8"))
    worker = Path(__file__).resolve().with_name("planted_worker.py")
    command = ["{python}", "-c", LAUNCH, str(PACKAGE / "workers"), str(worker), str(plant)]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "target.yaml").write_text(
        yaml.safe_dump(target | {"worker": command} | changes, sort_keys=False)
    )
    plant.touch()
