"""Only plain data crosses between processes, and it keeps its types."""

import collections
import contextlib
import enum
import json

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from labkit.sandbox.codec import plain

KEYS = st.one_of(
    st.none(), st.booleans(), st.integers(), st.floats(allow_nan=False), st.text(), st.binary(),
    st.integers(0, 3000).map(lambda bits: -(2**bits)),
)  # fmt: skip
VALUES = st.recursive(
    KEYS | st.sets(KEYS, max_size=3),
    lambda inner: st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(KEYS, inner),
    max_leaves=8,
)
TAGS = st.sampled_from(["int", "ints", "tuple", "set", "dict", "bytes", "fraction", "decimal", "ref", "x"])
FORGED = st.recursive(
    st.none() | st.integers() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TAGS, inner, max_size=2),
    max_leaves=6,
)


def typed(value):
    if isinstance(value, dict):
        return "dict", [(typed(key), typed(item)) for key, item in value.items()]
    if isinstance(value, set):
        return "set", {typed(item) for item in value}
    return type(value), [typed(item) for item in value] if isinstance(value, list | tuple) else value


@given(VALUES)
def test_values_keep_their_types(value):
    line = plain.encode(value)
    assert b"\n" not in line
    assert typed(plain.decode(line)) == typed(value)


@given(FORGED)
def test_forged_bytes_give_plain_data_or_one_kind_of_error(forged):
    with contextlib.suppress(plain.NotPlainError):
        value = plain.decode(json.dumps(forged).encode())
        assert repr(plain.to_plain(value)) == repr(value)


def test_an_integer_too_long_for_decimal_text_crosses():
    assert plain.decode(plain.encode([10**9000, 1])) == [10**9000, 1]


class Agreeable(list):
    def __eq__(self, other):
        return True


@pytest.mark.parametrize(
    ("value", "arrives"),
    [
        (numpy.arange(3), [0, 1, 2]),
        (numpy.float32(0.5), 0.5),
        (numpy.bool_(True), True),
        (collections.Counter("aa"), {"a": 2}),
        (collections.namedtuple("P", "x")(1), (1,)),
        (enum.IntEnum("E", "a").a, 1),
        (Agreeable([1]), [1]),
    ],
)
def test_numpy_values_and_subclasses_cross_as_their_plain_value(value, arrives):
    assert typed(plain.to_plain(value)) == typed(arrives)


def test_other_objects_are_refused():
    loop = []
    loop.append(loop)
    for value in (object(), [len], loop):
        with pytest.raises(plain.NotPlainError):
            plain.encode(value)


def test_reused_arguments_arrive_as_a_plain_tuple_would():
    arguments = ([1, 2**70], {"a": (None, b"x")})
    reused = plain.Reused(arguments)
    for typed in (True, True, False):
        assert repr(plain.to_plain([[reused], reused], typed=typed)) == repr([[arguments], arguments])


def test_text_that_looks_like_the_gap_left_for_bytes_stays_text():
    value = ['{"":0}', b'{"":0}', {"": 0}, "{", "", [2**70, 1], b""]
    assert plain.decode(plain.encode(value)) == value


def test_a_batch_of_reused_arguments_arrives_as_plain_tuples():
    batch = [(b"\x00", '{"":0}'), ([2**70, 2**71], {"": 0}), ()]
    reused = [plain.Reused(arguments) for arguments in batch]
    assert plain.to_plain([reused, b"after"], typed=True) == [batch, b"after"]
