import json

import jsonpatch
import msgspec
from hypothesis import example, given
from hypothesis import strategies as st

from tablescribe.replays.patches import difference

KEYS = st.sampled_from(["a", "b", "id", "0", "a/b", "~1", ""])
VALUES = st.recursive(
    st.sampled_from([None, True, False, 0, 1, "x"]),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=12,
)
DOCUMENTS = st.dictionaries(KEYS, VALUES, max_size=3)


def patch_for(old, new):
    return msgspec.to_builtins(list(difference(old, new)))


@given(DOCUMENTS, DOCUMENTS)
@example({"a": [{"a": 1, "b": 0}]}, {"a": [{"b": 0, "a": 1}]})
@example({"a": [1]}, {"a": [True]})
def test_another_implementation_applies_a_patch_to_the_letter(old, new):
    assert json.dumps(jsonpatch.apply_patch(old, patch_for(old, new))) == json.dumps(new)


def test_one_item_more_or_fewer_is_one_operation():
    assert patch_for([1, 2, 3, 4], [1, 3, 4]) == [{"op": "remove", "path": "/1"}]
    assert patch_for([1, 3, 4], [1, 2, 3, 4]) == [{"op": "add", "path": "/1", "value": 2}]


def test_a_zone_that_changes_as_another_is_put_before_it_is_not_sent_again():
    patch = patch_for([{"id": "hand", "under": 1}], [{"id": "mobs"}, {"id": "hand", "under": 2}])
    assert patch == [
        {"op": "add", "path": "/0", "value": {"id": "mobs"}},
        {"op": "replace", "path": "/1/under", "value": 2},
    ]
