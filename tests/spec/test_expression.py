import math
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compat.spec.expression import MAX_LENGTH, Expression, Undefined
from compat.spec.functions import FUNCTIONS

quick = settings(derandomize=True, database=None, deadline=None, max_examples=150)


class Scope(dict):
    def __missing__(self, name):
        raise Undefined(name)


SCOPE = Scope(L=7, sizes=(6, 9), outputs=(3, 2), mode="area", none=None, top=np.array([1, -np.inf, np.nan]))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("L % 3 == 1", True),
        ("1 < L <= 7", True),
        ("sizes % outputs", (0, 1)),
        ("sizes * 2 - 1", (11, 17)),
        ("any(sizes % outputs == 0)", True),
        ("all(sizes % outputs == 0)", False),
        ("not sizes % outputs == 0", True),
        ("max(sizes)", 9),
        ("max(sizes, 7)", (7, 9)),
        ("(*sizes[1:], L)", (9, 7)),
        ("per_axis(2, 3)", (2, 2, 2)),
        ("compact((2, 2))", 2),
        ("twice(reversed(outputs))", (2, 2, 3, 3)),
        ("where(is_none((none, 1)), sizes, 1)", (6, 1)),
        ("mode in ('area', 'linear') and none is None", True),
        ("'a' if L > 7 else 'b'", "b"),
        ("f16(2049)", 2048),
        ("-inf", -math.inf),
        ("some(isnan(top))", True),
    ],
)
def test_values(text, value):
    assert Expression(text)(SCOPE) == value


def test_a_condition_on_elements_is_a_mask():
    assert Expression("top == -inf or isnan(top) and L == 7")(SCOPE).tolist() == [False, True, True]
    assert Expression("not top > 0")(SCOPE).tolist() == [False, True, True]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("lacking > 1", None),
        ("not lacking", None),
        ("lacking and L == 7", None),
        ("lacking and L == 8", False),
        ("lacking or L == 7", True),
        ("L % 0 == 1", None),
        ("none > 1", None),
        ("sizes == (1, 2, 3)", None),
        ("sizes[5]", None),
    ],
)
def test_what_cannot_be_worked_out_is_unknown(text, answer):
    assert Expression(text).holds(SCOPE) is answer


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os')",
        "open('file', 'w')",
        "L.real",
        "().__class__",
        "(lambda: 1)()",
        "[each for each in sizes]",
        "f'{L}'",
        "(L := 1)",
        "max(sizes, key=abs)",
        "1 << 99",
        "{1: 2}",
        "L +",
        "",
        "1\0",
    ],
)
def test_the_rest_of_python_is_refused(text):
    with pytest.raises(ValueError):
        Expression(text)


def test_a_mistyped_function_gets_a_suggestion():
    with pytest.raises(ValueError, match="Did you mean isnan"):
        Expression("is_nan(top)")


def test_the_length_is_limited():
    with pytest.raises(ValueError, match=f"limited to {MAX_LENGTH} characters"):
        Expression("L+" * MAX_LENGTH + "1")


@pytest.mark.parametrize("text", ["-" * 990 + "1", "(" * 490 + "1" + ")" * 490, "1" + "+1" * 495])
def test_deep_nesting_gives_an_answer_or_a_message(text):
    try:
        assert Expression(text).holds(SCOPE) is True
    except ValueError as error:
        assert "nested" in str(error)


@pytest.mark.parametrize(
    "text",
    [
        "9 ** 9 ** 9 ** 9",
        "'a' * 999999999999",
        "'%999999999999d' % 1",
        "per_axis(1, 999999999999)",
        "prod(('a', 999999999999))",
        "prod(((1,), 999999999999))",
        "twice(" * 60 + "sizes" + ")" * 60,
        "prod(per_axis(" * 12 + "99" + ", 64))" * 12,
        "(1" + " < (1" * 80 + " < 1)" * 80 + " < 1) and lacking",
        "any(" + "per_axis((" * 30 + "lacking" + ",), 64)" * 30 + ")",
        "all(" + "per_axis((" * 30 + "1" + ",), 64)" * 30 + ")",
    ],
    ids=lambda text: text[:24],
)
def test_a_short_condition_cannot_take_endless_time_or_memory(text):
    with suppress(ValueError):
        assert Expression(text).holds(SCOPE) in (None, False)


def joined(parts, operators):
    return st.builds("({} {} {})".format, parts, st.sampled_from(operators), parts)


numbers = st.recursive(
    st.sampled_from("abc") | st.integers(-3, 9).map(str),
    lambda inner: joined(inner, ["+", "-", "*", "//", "%"]),
    max_leaves=4,
)
conditions = st.recursive(
    joined(numbers, ["==", "!=", "<", "<=", ">", ">="]),
    lambda inner: joined(inner, ["and", "or"]) | inner.map("(not {})".format),
    max_leaves=4,
)
scopes = st.fixed_dictionaries(dict.fromkeys("abc", st.integers(-4, 9)))


@quick
@given(conditions, scopes)
def test_on_numbers_it_means_what_python_means(text, scope):
    with suppress(ZeroDivisionError):
        assert Expression(text).holds(scope) is eval(text, {}, scope)


@quick
@given(conditions, scopes, st.sets(st.sampled_from("abc")))
def test_knowing_less_never_changes_an_answer(text, scope, hidden):
    partial = Scope({name: value for name, value in scope.items() if name not in hidden})
    assert Expression(text).holds(partial) in (None, Expression(text).holds(scope))


@quick
@given(numbers, scopes, scopes)
def test_tuples_are_worked_out_axis_by_axis(text, first, second):
    both, whole = {name: (first[name], second[name]) for name in first}, Expression(f"{text} + 0 * a")
    with suppress(Undefined):
        assert whole(both) == (whole(first), whole(second))


anything = st.recursive(
    st.sampled_from([*SCOPE, "lacking", "0", "-1", "2.5", "nan", "inf", "'a'", "()", "default", "True"]),
    lambda inner: (
        joined(inner, ["+", "*", "/", "%", "**", "&", "|", "<", "==", "in", "is", "and", "or", ","])
        | st.builds("{}[{}]".format, inner, inner)
        | st.builds(
            "{}({})".format, st.sampled_from(list(FUNCTIONS)), st.lists(inner, max_size=3).map(",".join)
        )
    ),
    max_leaves=6,
)


@quick
@given(anything)
def test_any_condition_is_true_false_or_unknown(text):
    with np.errstate(all="ignore"):
        assert Expression(text).holds(SCOPE) in (True, False, None)


@quick
@given(st.text(max_size=30) | st.text("L1()[],:*-.<= 'ainot", max_size=12))
def test_any_text_is_a_condition_or_is_refused(text):
    try:
        condition = Expression(text)
    except ValueError as error:
        assert str(error)
    else:
        assert condition.holds(SCOPE) in (True, False, None)
