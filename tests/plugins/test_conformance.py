import pytest

from eop_py.testing import check_eda

LIGHT = ["overlap", "edit_distance"]


@pytest.mark.parametrize(
    "eda",
    [
        "adarte",
        "placeholder_kernel",
        "natural_logic",
        *LIGHT,
        *({"type": kind, "members": LIGHT} for kind in ("vote", "stack", "cascade")),
    ],
    ids=lambda eda: eda if isinstance(eda, str) else eda["type"],
)
def test_built_in_edas_conform(eda):
    check_eda(eda, knowledge=["wordnet"])


@pytest.mark.parametrize(
    ("eda", "promise"),
    [("toys:BatchDependent", "as in a batch"), ("toys:Forgetful", "saved model")],
)
def test_the_checks_catch_a_broken_promise(eda, promise):
    with pytest.raises(AssertionError, match=promise):
        check_eda(eda)
