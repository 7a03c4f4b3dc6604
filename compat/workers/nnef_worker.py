"""Exports each PyTorch call with torch-to-nnef, and runs the exported model on tract."""

import logging
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any, BinaryIO, cast
from unittest.mock import patch

from serving import serve
from torch_worker import Torch


class Refusal(Exception):
    """An error, with the stage that raised it in front: export, load or run."""


@contextmanager
def stage(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # tract lists the causes from the file down to the operator; the exporter leads with its reason.
        lines = str(error).strip().splitlines() or [""]
        reason = lines[-1].strip().lstrip("0123456789: ") if "Caused by:" in lines else lines[0]
        raise Refusal(f"{name}: {type(error).__name__}: {reason}") from error


class Nnef(Torch):
    def __init__(self, device: str, mode: str) -> None:
        os.environ["RUST_BACKTRACE"] = "0"
        logging.disable()
        import torch_to_nnef
        import tract

        if device.lower() != "cpu":
            raise SystemExit(f"tract is run on the CPU only, not on {device}")
        super().__init__(device, mode)
        self.exporter, self.tract, self.loader = torch_to_nnef, tract, tract.nnef()
        # Given no program, TractNNEF downloads tract's. Without check_io it only wants that program's
        # version, so it is told the version of the wheel, and the path of a program that it never runs.
        with patch("torch_to_nnef.inference_target.tract.TractCli.version", tract.version()):
            self.settings = torch_to_nnef.TractNNEF(
                tract.version(),
                check_io=False,
                specific_tract_binary_path=Path(sys.executable),
                dump_identity_properties=False,
            )
        try:  # an exporter that fails on everything must not pass for one that refuses each call
            self.exported(lambda x: x.relu(), [self.torch.ones(1)]).close()
        except Refusal as error:
            raise SystemExit(f"with PyTorch {self.torch.__version__} it exports nothing ({error})") from None

    def environment(self) -> dict[str, str]:
        framework = f"torch-to-nnef {version('torch_to_nnef')} on tract"
        return super().environment() | {"framework": framework, "version": self.tract.version()}

    def exported(self, function: Callable[..., Any], tensors: list[Any]) -> BinaryIO:
        """Its folder is gone before tract starts, so that tract's aborts leave no files behind."""
        model = self.torch.nn.Module().eval()
        model.forward = function
        with stage("export"), tempfile.TemporaryDirectory() as folder:
            path = self.exporter.export_model_to_nnef(
                model, tuple(tensors), Path(folder, "call.nnef"), self.settings, compression_level=0
            )
            return cast(BinaryIO, path.open("rb"))

    def forward(self, function: Callable[..., Any], tensors: list[Any]) -> Any:
        with self.exported(function, tensors) as archive, stage("load"):
            runnable = self.loader.load(f"/dev/fd/{archive.fileno()}").into_runnable()
        with stage("run"):
            outputs = runnable.run([tensor.numpy() for tensor in tensors])
            return [self.torch.from_numpy(output.to_numpy().copy()) for output in outputs]

    def backward(self, function: Callable[..., Any], tensors: list[Any], wanted: list[int], up: Any) -> Any:
        raise Refusal("tract does not compute gradients")

    def message(self, error: Exception) -> str:
        text = str(error) if isinstance(error, Refusal) else super().message(error)
        # The exporter quotes its arguments, which are uninitialised memory and change from run to run.
        return text.partition("(args=")[0]


if __name__ == "__main__":
    serve(Nnef)
