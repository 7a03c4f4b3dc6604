"""Where specs are: the shipped folder, with the user's own folders on top."""

from collections.abc import Sequence
from pathlib import Path

from compat.errors import InputError
from compat.spec.shipped import SHIPPED, SOURCE
from compat.spec.yaml_file import read_yaml

TARGET_SUFFIX = "-target"  # lets a target share its name with the source's folder


def yaml_files(folder: Path) -> list[Path]:
    return sorted(path for pattern in ("*.yaml", "*.yml") for path in folder.glob(f"[!.]{pattern}"))


class Folders:
    def __init__(self, user_folders: Sequence[Path] = ()) -> None:
        for folder in user_folders:
            if not folder.is_dir():
                raise InputError(f"{folder} is not a folder of specs.")
            if not any(yaml_files(each) for each in (folder, *folder.iterdir()) if each.is_dir()):
                raise InputError(f"{folder} holds no .yaml file.")
        self.user_folders = list(user_folders)
        self.roots = [SHIPPED, *user_folders]

    def targets(self) -> list[str]:
        described = [path.parent for root in self.roots for path in root.glob("*/target.yaml")]
        described += [root.resolve() for root in self.user_folders if (root / "target.yaml").is_file()]
        return sorted({folder.name.removesuffix(TARGET_SUFFIX) for folder in described})

    def of_source(self) -> list[Path]:
        return [root / SOURCE for root in self.roots if (root / SOURCE).is_dir()] + self.user_folders

    def of_target(self, name: str) -> list[Path]:
        names = [name + TARGET_SUFFIX] + ([name] if name != SOURCE else [])
        folders = []
        for root in self.roots:
            folders += [root / each for each in names if (root / each).is_dir()]
            describes_another = (root / "target.yaml").is_file() and root.resolve().name not in names
            if root in self.user_folders and not describes_another:
                folders.append(root)
        return folders

    def specs(self, folders: list[Path], operators: bool) -> list[Path]:
        """The spec files in order. One with the name of an earlier one replaces it."""
        by_name = {}
        for folder in folders:
            for path in yaml_files(folder):
                if path.name.startswith("_") or path.stem in ("source", "target"):
                    continue
                if folder not in self.user_folders or ("apis" in read_yaml(path)[0]) == operators:
                    by_name[path.stem] = path
        return list(by_name.values())


def topmost(folders: list[Path], name: str) -> Path | None:
    return next((folder / name for folder in reversed(folders) if (folder / name).is_file()), None)
