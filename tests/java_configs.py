"""Fixtures that write configs in the dialect of the Java EOP."""

from xml.sax.saxutils import escape, quoteattr

import pytest

JAVA = "eu.excitementproject.eop"


def _element(tag, name, content):
    if isinstance(content, dict):
        inside = "\n".join(
            _element("subsection" if isinstance(value, dict) else "property", key, value)
            for key, value in content.items()
            if value is not None
        )
    else:
        inside = escape(str(content))
    return f"<{tag} name={quoteattr(name)}>{inside}</{tag}>"


@pytest.fixture(scope="session")
def as_xml():
    """Spells {section: {property: text, subsection: {...}}}. A None is left out."""

    def spell(sections):
        body = "\n".join(_element("section", name, part) for name, part in sections.items())
        return f"<configuration>\n{body}\n</configuration>"

    return spell


@pytest.fixture
def write(tmp_path, as_xml):
    def write_config(sections, name="config.xml"):
        file = tmp_path / name
        file.write_text(sections if isinstance(sections, str) else as_xml(sections), "utf-8")
        return file

    return write_config


def _platform(eda):
    lap = f"{JAVA}.lap.dkpro.TreeTaggerEN"
    return {"PlatformConfiguration": {"activatedEDA": eda, "language": "EN", "activatedLAP": lap}}


@pytest.fixture
def java_edit_distance(write):
    def build(distance=(), eda=(), unit="Lemma", **sections):
        component = f"{JAVA}.core.component.distance.FixedWeight{unit}EditDistance"
        name = f"{JAVA}.core.EditDistanceEDA"
        own = {
            component: {"instances": "basic", "basic": {}} | dict(distance),
            name: {"components": component, "trainDir": "/elsewhere/dev"} | dict(eda),
        }
        return write(_platform(name) | own | sections)

    return build


@pytest.fixture
def java_adarte(write):
    def build(distance=(), eda=()):
        component, name = f"{JAVA}.adarte.FixedWeightTreeEditDistance", f"{JAVA}.adarte.AdArte"
        usual = {"components": component, "classifier": "weka.classifiers.functions.SMO"}
        own = {component: {"instance": "mine", "mine": dict(distance)}, name: usual | dict(eda)}
        return write(_platform(name) | own)

    return build


@pytest.fixture
def java_maxent(write):
    def build(components, classifier="500,1", **sections):
        name = f"{JAVA}.core.MaxEntClassificationEDA"
        own = {name: {"Components": components, "classifier": classifier, "modelFile": "/x/m"}}
        return write(_platform(name) | own | sections)

    return build
