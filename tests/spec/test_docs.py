"""The pages on specs stay true."""

import re

import numpy as np

from compat.oracle import ELEMENT_FEATURES
from compat.oracle.shuffle import pixel_shuffle
from compat.spec.features import CASE_FEATURES
from compat.spec.functions import FUNCTIONS
from compat.spec.schema import DifferenceEntry, OperatorSpec, Terms


def test_every_key_function_and_general_feature_is_documented(root):
    pages = "".join((root / "docs" / name).read_text("utf-8") for name in ("specs.md", "operators.md"))
    keys = {*Terms.model_fields, *DifferenceEntry.model_fields, *OperatorSpec.model_fields} - {"op"}
    assert {*keys, *FUNCTIONS, *CASE_FEATURES, *ELEMENT_FEATURES} - set(
        re.findall(r"`?(\w+)[`:]", pages)
    ) == set()


def test_the_first_example_gives_rules_that_hold(root, write_files, opparity, shared_workers):
    example = re.search(r"```yaml\n(.*?)```", (root / "docs/specs.md").read_text("utf-8"), re.DOTALL)[1]
    folder = write_files({"adaptive_max_pool1d.yaml": example})
    np.savez(folder / "x.npz", x=np.array([[[1, -np.inf]]], np.float32))
    calls = [f"nn.AdaptiveMaxPool1d({size})(x)" for size in (1, 2, 3)]
    done = opparity("try", *calls, "--input", folder / "x.npz", "--specs", folder, "--format", "json")
    assert [each["rules"] for each in done.json["results"]] == [[], ["minus-infinity"], ["length-divisible"]]


def test_the_oracle_of_the_added_operator():
    expected = pixel_shuffle(np.arange(8.0).reshape(4, 1, 2), 2)
    assert expected.output.value.tolist() == [[[0, 2, 1, 3], [4, 6, 5, 7]]]


def test_the_added_operator_is_checked_without_an_edit_to_the_engine(root, opparity, shared_workers):
    folder = root / "docs/examples/pixel_shuffle"
    done = opparity("check", "pixel_shuffle", "--specs", folder, "--cases", 100, "--format", "json")
    assert (done.status, len(done.json["mappings"])) == (0, 2)
    for mapping in done.json["mappings"]:
        assert mapping["outcomes"]["same"] > 50 and mapping["source_off_oracle"] == 0
