"""The gold entailment graphs of EXCITEMENT's 19 topics (Kotlerman et al. 2015), as pairs."""

from collections.abc import Iterator
from itertools import permutations
from pathlib import Path
from typing import ClassVar

from eop_plugins.datasets.published import Published
from eop_py import Label, Pair, Resource, WebFolder, normalise
from eop_py.toolkit.formats.safe_xml import parse_xml

_FOLDERS = {
    "test/EMAIL0001": "1ae490a5e6e60e07cffacfa8d6b64d10aeccbe88c6dec552de03123dd508e7ee",
    "dev/EMAIL0002": "9808439cd395700515bc85c933d57aa6a74064bee5ac53ffadd6069193fd7473",
    "dev/EMAIL0003": "4d48965d881ed13b8b715ebe553cc381e423ba3ac5e21cf07c8582af1b5bb38a",
    "dev/EMAIL0010": "25ea1af103515ffe19c83df60c54f01f8710c71e655d7b52cd074c180aba4b22",
    "dev/EMAIL0020_DEV": "1498178c4cb8b9c9df14257ac765c39061cfd6226b75a38b5b235f94376b744b",
    "test/EMAIL0030": "cf142678314b90578fd5de21edde798ca7cfc634193ea05cc76136f93683b27e",
    "dev/EMAIL0110": "0bbbb1243b9078b931d8c31876363e52bcf9778a3cc1f4490abec70e1d598525",
    "dev/EMAIL0120": "61fbe7f7589656611bdb3bbf8c69818f4f6ee7fe9e21e3fa944b10f6dd0f1fc8",
    "dev/EMAIL0130": "b82abe1f858d632cf59ef3774b4a5c15a2eb98ffe3b2b2087c4b4667dd2b74fd",
    "test/EMAIL0140": "b69fadace0d9e829e478676f9a836a4eed673115a7bc5b1c1c4f2886502edf5f",
    "test/EMAIL0220": "4026577238b845e088647e41aeeb8a0b44ea55b9581778a887d8bb5adddaefa9",
    "dev/EMAIL0230": "4a4b24f75c3554ad7bceb268b030ec1c1ab0c5dea0e12bcab1d28ce90355f3a4",
    "test/EMAIL0240": "f066e54e47f77834d201fbf6f34c424ba24a0622b7b884acd82cb13e2ac8bfb0",
    "dev/EMAIL0250": "c8a0fc236d0498f3656cd33a3e36c1b3b769db138fbcbe176d33b8f446a2c08a",
    "test/EMAIL0320": "03e04a67f3dd77aab5baec3fa7810c6ff9d278a3ceff435f534501f004cb92f1",
    "dev/EMAIL0340": "98a5c6d4469606656a034876f83f25d98d6d49e37ea77eeef7e3b013b7e947a5",
    "test/EMAIL0380": "b0e7b4f28f82d6a6087bc5351d3d0986883a89d211192693b53ce954221c6959",
    "test/EMAIL0390": "fe760463e7b3b472758c4bf4b64a6c8ba933512d06782772bcdd9a0801556af2",
    "dev/EMAIL0410": "2b84bc42c74e0238b5f99930dfb564bfa0b359e4fdc864e5cb3dc8cef57616e6",
}
_FILES = {folder: f"{folder.partition('/')[2]}PlusClosure.xml" for folder in _FOLDERS}

GRAPHS = Resource(
    "excitement-graphs",
    "no licence stated; Kotlerman et al. 2015",
    {_FILES[folder]: digest for folder, digest in _FOLDERS.items()},
    (
        WebFolder(
            "https://raw.githubusercontent.com/hltfbk/Excitement-Transduction-Layer/"
            "435ff5a1a4ac770d353cd198f6ccb5c7a4313647/tl/src/main/resources/exci/nice/"
            "goldStandardAnnotation",
            {file: f"{folder}/FinalMergedGraph/{file}" for folder, file in _FILES.items()},
        ),
    ),
)


class ExcitementGraphs(Published):
    # The topics have the names that they have in the data set `excitement`, such as email0001.
    files: ClassVar = {file[:9].lower(): (GRAPHS, file) for file in _FILES.values()}

    def read(self, split: str) -> Iterator[Pair]:
        resource, name = self.files[split]
        return read_graph(resource.fetch() / name, split)


def read_graph(file: Path, topic: str) -> Iterator[Pair]:
    """Every ordered pair of distinct statements, an entailment if the graph has that edge."""
    graph = parse_xml(file)
    texts = {
        node.get("id"): normalise(node.findtext("original_text", "")) for node in graph.iter("node")
    }
    edges = {
        (texts[edge.get("source")], texts[edge.get("target")])
        for edge in graph.iter("edge")
        if edge.findtext("entailment", "").strip() == "yes"
    }
    for number, sides in enumerate(permutations(dict.fromkeys(texts.values()), 2), 1):
        label = Label.ENTAILMENT if sides in edges else Label.NON_ENTAILMENT
        yield Pair(*sides, label, f"{topic}-{number}", {"topic": topic})
