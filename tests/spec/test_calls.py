import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compat.errors import InputError
from compat.spec.calls import MAX_CALL_LENGTH, Arguments, Call, Ref, decode, encode, parse_call

quick = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def test_a_class_and_a_function():
    assert parse_call("nn.MaxPool2d(2, padding=(1, 0))(x)") == Call(
        "nn.MaxPool2d", Arguments((2,), {"padding": (1, 0)}), Arguments((Ref("x"),))
    )
    assert parse_call(" F.grid_sample(x,\r\n grid=g) ").tensor_names() == ["x", "g"]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("float('inf')", math.inf),
        ("-float('inf')", -math.inf),
        ("math.inf", math.inf),
        ("torch.Size([2, 3])", (2, 3)),
        ("[None, -1]", [None, -1]),
        ("'größe'", "größe"),
    ],
)
def test_literals(text, value):
    assert parse_call(f"f(x, {text})").call.args[1] == value


@pytest.mark.parametrize(
    "text",
    [
        "",
        "x",
        "f(x",
        "f(x); g(x)",
        "f(*x)",
        "f(**x)",
        "f(x, a=1, a=2)",
        "f(x, 1 + y)",
        "f(x, x.shape)",
        "f(x, lambda: 1)",
        "f(x, b'a')",
        "f(x, float('a'))",
        f"f(x, float({'9' * 400}))",
        "f(1)(2)(x)",
        "__import__('os').system('true')",
        "f(x, " + "[" * 900 + "]" * 900 + ")",
        "f(x, " + "-" * 1900 + "y)",
        "f(\0)",
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_anything_else_is_refused(text):
    with pytest.raises(InputError, match="Cannot read the call"):
        parse_call(text)


def test_the_length_is_limited():
    with pytest.raises(InputError, match=f"limited to {MAX_CALL_LENGTH} characters"):
        parse_call(f"f(x, [{'1, ' * MAX_CALL_LENGTH}])")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("nn.MaxPool2d(x)", "is a class: write it as torch.nn.MaxPool2d(...)(x)"),
        ("F.max_pool2d(2)(x)", "is a function"),
        ("nn.MaxPool2d()(x)", "needs kernel_size"),
        ("nn.MaxPool2d(2, strides=2)(x)", "Did you mean stride?"),
        ("nn.MaxPool2d(2, kernel_size=2)(x)", "is given kernel_size twice"),
        ("nn.AdaptiveAvgPool1d(1, 2)(x)", "takes at most 1 positional argument"),
        ("nn.MaxPol2d(2)(x)", "Did you mean nn.MaxPool2d?"),
    ],
)
def test_a_call_that_does_not_fit_its_api(catalog, text, message):
    with pytest.raises(InputError) as caught:
        call = catalog.parse_source_call(text)
        catalog.source.signatures[call.api].bind(call)
    assert message in str(caught.value)


names = st.sampled_from(["x", "grid", "size", "_samples", "größe"])
literals = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.lists(inner, max_size=3).map(tuple),
    max_leaves=4,
)
values = literals | names.map(Ref)
arguments = st.builds(
    Arguments, st.lists(values, max_size=3).map(tuple), st.dictionaries(names, values, max_size=2)
)


@quick
@given(st.builds(Call, st.sampled_from(["f", "a.b.C"]), st.none() | arguments, arguments))
def test_a_printed_call_parses_to_itself(call):
    assert repr(parse_call(str(call))) == repr(call)  # NaN is not equal to itself, and 1 is equal to True


@quick
@given(literals)
def test_a_literal_survives_the_protocol(value):
    assert repr(decode(json.loads(json.dumps(encode(value), allow_nan=False)))) == repr(value)


@quick
@given(st.text(max_size=30) | st.text("fx1()[],=.-*' ", max_size=14).map("f({})".format))
def test_any_text_is_a_call_or_is_refused(text):
    try:
        call = parse_call(text)
    except InputError as error:
        assert "Cannot read the call" in str(error)
    else:
        assert parse_call(str(call)) == call
