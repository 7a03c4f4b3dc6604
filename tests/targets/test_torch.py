import sys

from compat.check.options import Options
from compat.check.session import Session
from compat.spec.catalog import Catalog


def test_each_api_maps_to_itself():
    catalog = Catalog("torch")
    assert [each.target for each in catalog.mappings] == list(catalog.operator_of)


def test_python_and_device_reach_the_target_alone():
    source, target = Session(Options(target="torch", python="other/python", device="cuda")).workers
    assert (source.command[0], source.environment.device) == (sys.executable, "CPU")
    assert (target.command[0], target.environment.device) == ("other/python", "cuda")


def test_pytorch_agrees_with_itself(opparity, shared_workers):
    done = opparity("check", "F.avg_pool2d", "F.interpolate", "--target=torch", "--cases=30", "--format=json")
    assert (done.status, [each["verdict"] for each in done.json["mappings"]]) == (0, ["same", "same"])
