import sys
from typing import Literal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from eop_py import EDA, EopError, Options, load_config
from eop_py.config.conversion import is_config, to_yaml

PLATFORM = "PlatformConfiguration"


class Limits(Options):
    low: float = 0
    high: float = 1


class OwnOptions(Options):
    note: str = ""
    words: tuple[str, ...] = ()
    sizes: list[int] | None = None
    level: Literal[1, 2, "3"] = 1
    limits: Limits = Limits()
    names: dict[str, str] | None = None


class Own(EDA):
    options: OwnOptions

    def predict(self, pairs):
        return np.full((len(pairs), 3), 1 / 3)


OWN = "own_xml_plugin:Own"


@pytest.fixture(autouse=True, scope="module")
def _importable():
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "own_xml_plugin", sys.modules[__name__])
        yield


def test_the_shipped_xml_is_the_shipped_yaml():
    assert load_config("adarte_sick.xml") == load_config("adarte_sick.yaml")


def test_ensembles_nest_and_members_have_their_own_knowledge(write):
    file = write(
        {
            PLATFORM: {"activatedEDA": "vote", "seed": 3, "knowledge": "catvar"},
            "vote": {"members": "Deep, overlap, stack", "weights": "2, 1, 0.5"},
            "Deep": {
                "type": "adarte",
                "knowledge": "wordnet",
                "wordnet": {"relations": "synonym"},
                "classifier": {"type": "forest", "class_weight": {"entailment": 2}},
            },
            "overlap": {"knowledge": ""},
            "stack": {"members": {"edit_distance": {"delete": 0.1}, "overlap": {}}},
        }
    )
    deep = {
        "type": "adarte",
        "knowledge": [{"type": "wordnet", "relations": ["synonym"]}],
        "classifier": {"type": "forest", "class_weight": {"entailment": 2}},
    }
    stack = {"type": "stack", "members": [{"type": "edit_distance", "delete": 0.1}, "overlap"]}
    members = [deep, {"type": "overlap", "knowledge": []}, stack]
    eda = {"type": "vote", "members": members, "weights": [2, 1, 0.5]}
    assert load_config(file) == load_config({"seed": 3, "knowledge": ["catvar"], "eda": eda})


def test_a_third_partys_options_are_read_by_their_types(write):
    options = {
        "note": "3.10, [or so]",
        "words": "007",
        "sizes": "1, 2",
        "level": "2",
        "limits": {"high": "1e-3"},
        "names": {"0": "true"},
    }
    read = load_config(write({PLATFORM: {"activatedEDA": OWN}, OWN: options})).eda.options
    assert read == OwnOptions(
        note="3.10, [or so]",
        words=["007"],
        sizes=[1, 2],
        level=2,
        limits={"high": 0.001},
        names={"0": "true"},
    )


def test_a_section_inherits_only_its_chosen_subsection(write):
    section = {"form": "dep", "instance": "b", "a": {"binary": "false"}, "b": {"form": "path"}}
    options = load_config(
        write({PLATFORM: {"activatedEDA": "adarte"}, "adarte": section})
    ).eda.options
    assert (options.form, options.binary) == ("path", True)


def test_paths_start_at_the_file_and_set_applies(write, tmp_path):
    data = {"train": '["a, b.tsv", sick:trial]', "labels": {"0": "entailment"}}
    config = load_config(
        write({PLATFORM: {"activatedEDA": "adarte"}, "data": data}), ["eda.classifier.c=3"]
    )
    assert config.data.train == (str(tmp_path / "a, b.tsv"), "sick:trial")
    assert config.data.labels == {"0": "entailment"}
    assert config.eda.options.classifier.c == 3


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ({"other": {}}, "no section 'PlatformConfiguration'"),
        ({PLATFORM: {}}, "needs the property activatedEDA"),
        ({PLATFORM: {"activatedEDA": "adart"}}, "Did you mean 'adarte'"),
        ({PLATFORM: {"activatedEDA": "adarte", "eda": "overlap"}}, "sets this already"),
        ({PLATFORM: {"activatedEDA": "adarte"}, "adarte": {"from": "dep"}}, "Did you mean 'form'"),
        ({PLATFORM: {"activatedEDA": "adarte"}, "adarte": {"instance": "x"}}, "no subsection 'x'"),
        ({PLATFORM: {"activatedEDA": "adarte"}, "adarte": {"clasifier": {}}}, "no subsection of"),
        ({PLATFORM: {"activatedEDA": "vote"}, "vote": {"members": "vote"}}, "contains itself"),
    ],
)
def test_faults_are_named(write, sections, message):
    with pytest.raises(EopError, match=message):
        load_config(write(sections))


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ('<property name="eda">overlap</property>', "line 2: eda: this property is given twice"),
        ('<property name="seed" value="1"/>', "line 2: seed: write it as"),
        ('<proprety name="seed">1</proprety>', "line 2: expected <section>"),
        ("<property>1</property>", "line 2: <property> needs a name"),
    ],
)
def test_nothing_in_a_used_section_is_dropped(write, second, message):
    first = f'<configuration><section name="{PLATFORM}"><property name="eda">adarte</property>'
    with pytest.raises(EopError, match=message):
        load_config(write(f"{first}\n{second}</section></configuration>"))


def test_a_misspelt_section_is_pointed_out(write, caplog):
    load_config(write({PLATFORM: {"activatedEDA": "adarte"}, "adatre": {"form": "path"}}))
    assert "line 3 misspelt" in caplog.text


def _with_entities(as_xml, declarations):
    body = as_xml({PLATFORM: {"activatedEDA": OWN}, OWN: {"note": "HERE"}})
    return f"<!DOCTYPE configuration {declarations}>{body.replace('HERE', '&e;')}"


def test_internal_entities_work(write, as_xml):
    file = write(_with_entities(as_xml, '[<!ENTITY d "b"><!ENTITY e "a&d;c">]'))
    assert load_config(file).eda.options.note == "abc"


def test_external_entities_and_dtds_are_not_loaded(write, as_xml):
    private = write("private words", "private.txt").as_uri()
    dtd = write('<!ENTITY e "private words">', "own.dtd").as_uri()
    for declarations in (
        f'[<!ENTITY e SYSTEM "{private}">]',
        f'SYSTEM "{dtd}"',
        f'[<!ENTITY % p SYSTEM "{dtd}">%p;]',
    ):
        with pytest.raises(EopError) as refused:
            load_config(write(_with_entities(as_xml, declarations)))
        assert "private words" not in str(refused.value)


def test_entity_bombs_are_refused(write, as_xml):
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    deep = f'[<!ENTITY e0 "ha">{levels}<!ENTITY e "&e10;">]'
    wide = f'[<!ENTITY d "{"a" * 50_000}"><!ENTITY e "{"&d;" * 50_000}">]'
    for declarations in (deep, wide):
        with pytest.raises(EopError, match="limit"):
            load_config(write(_with_entities(as_xml, declarations)))


@pytest.mark.parametrize(("levels", "width"), [(10, 10), (100, 1), (600, 1)])
def test_sections_that_multiply_or_nest_without_end_are_refused(write, levels, width):
    sections = {
        f"level{n}": {"type": "vote", "members": ",".join([f"level{n + 1}"] * width)}
        for n in range(levels)
    }
    sections[f"level{levels}"] = {"type": "overlap"}
    with pytest.raises(EopError, match="limit"):
        load_config(write({PLATFORM: {"activatedEDA": "level0"}} | sections))


_LEAVES = st.fixed_dictionaries(
    {"type": st.just("edit_distance")},
    optional={"delete": st.floats(0, 9), "ignore_case": st.booleans()},
) | st.fixed_dictionaries(
    {"type": st.just(OWN)},
    optional={
        "note": st.text(st.characters(categories=("L", "N", "P", "S"))),
        "sizes": st.lists(st.integers(-9, 9), min_size=1),
    },
)
_EDAS = st.recursive(
    _LEAVES,
    lambda inner: st.fixed_dictionaries(
        {"type": st.just("vote"), "members": st.lists(inner, min_size=1, max_size=3)}
    ),
    max_leaves=6,
)


def _spelt(eda, sections):
    name = f"part{len(sections)}"
    sections[name] = section = {}
    for key, value in eda.items():
        items = [_spelt(member, sections) for member in value] if key == "members" else value
        section[key] = ", ".join(map(str, items)) if isinstance(items, list) else value
    return name


@given(eda=_EDAS)
def test_any_config_reads_the_same_from_xml_and_from_its_conversion(eda, as_xml, tmp_path_factory):
    sections = {}
    sections[PLATFORM] = {"activatedEDA": _spelt(eda, sections)}
    file = tmp_path_factory.getbasetemp() / "any.xml"
    file.write_text(as_xml(sections), "utf-8")
    converted = file.with_suffix(".yaml")
    converted.write_text(to_yaml(file), "utf-8")
    assert load_config(file) == load_config({"eda": eda}) == load_config(converted)


_NAMES = st.sampled_from(
    [
        *("type", "members", "instance", "classifier", "knowledge", "data", "components", "train"),
        *("vote", "adarte", "svm", "wordnet", "AdArte", "EditDistanceEDA", "SMO", "class_weight"),
        *("FixedWeightTreeEditDistance", "classifier-parameters", "-K", "[", "{a: 1}", "1", ""),
    ]
)
_SECTIONS = st.recursive(_NAMES, lambda inner: st.dictionaries(_NAMES, inner), max_leaves=8)


@given(eda=_NAMES, sections=st.dictionaries(_NAMES, st.dictionaries(_NAMES, _SECTIONS)))
def test_any_sections_give_a_config_or_a_message(eda, sections, as_xml, tmp_path_factory):
    file = tmp_path_factory.getbasetemp() / "jumbled.xml"
    file.write_text(as_xml({PLATFORM: {"activatedEDA": eda}} | sections), "utf-8")
    try:
        assert load_config(file).eda.type in ("vote", "adarte", "edit_distance")
    except EopError as error:
        assert str(file) in str(error)


def test_configs_are_told_from_pairs(write, as_xml):
    assert is_config(write(f"<?xml version='1.0'?><!-- <pair> -->{as_xml({})}"))
    assert is_config(write("eda: overlap", "a.yaml"))
    assert not is_config(write("<!-- <configuration> --><entailment-corpus/>"))
    assert not is_config(write("<configuration>\tb", "pairs.tsv"))
