import pytest

from compat.check.inputs import Inputs
from compat.check.options import Options
from compat.check.session import recorded_setting
from compat.check.trying import make_case
from compat.spec.expression import expression
from compat.spec.features import UNKNOWN, Described, Features


def features_of(catalog, text, shape):
    call, setting = catalog.parse_source_call(text), recorded_setting(catalog, Options())
    mapping = catalog.of_source(call.api)[0]
    case = make_case(mapping, setting.source_signatures[call.api], call, Inputs(shapes={None: shape}))
    return setting.features(mapping, case)


@pytest.mark.parametrize(
    ("text", "translation"),
    [
        ("nn.MaxPool2d(2)(x)", "mindspore.nn.MaxPool2d(kernel_size=2, stride=2)(x)"),
        (
            "nn.MaxPool2d(3, 2, 1)(x)",
            "mindspore.nn.MaxPool2d(kernel_size=3, stride=2, pad_mode='pad', padding=1)(x)",
        ),
        ("F.max_pool2d(x, 2, 2, 0, 1, True)", "ceil_mode=True"),
        ("F.avg_pool2d(x, 2, 2, (1, 0))", "padding=(1, 1, 0, 0)"),
        ("nn.AdaptiveAvgPool2d([2, 3])(x)", "mindspore.nn.AdaptiveAvgPool2d((2, 3))(x)"),
    ],
)
def test_a_translation_avoids_the_traps_of_a_name_for_name_port(catalog, text, translation):
    features = features_of(catalog, text, (1, 1, 6, 6))
    assert translation in str(recorded_setting(catalog, Options()).translate(features))


def test_features_follow_from_the_call(catalog):
    features = features_of(catalog, "nn.MaxPool2d(3, (2, 1), ceil_mode=True)(x)", (2, 6, 5))
    names = ("rank", "batched", "kernels", "outputs", "overhang", "dtype", "padding", "invalid")
    assert [features[name] for name in names] == [3, False, (3, 3), (3, 3), (1, 0), "float32", 0, None]
    assert features_of(catalog, "nn.MaxPool2d(2, padding=2)(x)", (1, 4, 4))["invalid"] == "wide-padding"


def test_what_an_audit_does_not_know_stays_unknown(catalog):
    whole = features_of(catalog, "nn.MaxPool2d(3, 2)(x)", (1, 4, 4))
    signature, tensors = catalog.source.signatures[whole.mapping.source], {"x": Described(dtype="float16")}
    partial = Features(whole.mapping, signature, whole.given | {"stride": UNKNOWN}, tensors)
    conditions = ("half", "kernels == 3", "strides == 2", "rank == 3", "has_nan", "rank == 3 and not half")
    assert [expression(each).holds(partial) for each in conditions] == [True, True, None, None, None, False]
