"""EXCITEMENT's English data, and its four splits (Zanoli and Colombo 2016, section 3.2)."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from eop_py import Dataset, Label, Pair, Resource, WebFolder, stream_pairs

_TOPICS = {
    "email0001": "ea589ee2b8133c2b7c4cdbfa2dc7a9e4933fcb2d5935a0a07360a91e56b9a7df",
    "email0002": "896525ff40ead67442b3a4591da76f8d861c7ce53ca3025d8255af7fad50b106",
    "email0003": "be305aca556b56a146be31b8b1f8b30002a74b7df8624e3e5afebdde013e0036",
    "email0010": "f7d3abadd58b95c0ca0365d301e570f10429af85bc522d696c7626dbfeb9544a",
    "email0020": "c1d286f58bb4be318afa900a69c8b7dd53383fc119d2b52f68a33f276df31cc6",
    "email0030": "197293f88e2ef4f2fde1b1519d78495dbb1b1b48318568294f87c1379dca91d2",
    "email0110": "1c945820ee100b95b13a47f6e4dc8b53a22a080babe6f8ad49b47ee9b79b7dd6",
    "email0120": "e6bd96b222592141715f54fd1f29497e8f25ab6fd4ed0ee5d5e45213a22f01dd",
    "email0130": "a2b91785ab72cb77fa236b0d3dc9387a2798be37db42600a668f771e392e166c",
    "email0140": "2327ece7319dc17f8aea31af10c2c3b7aef46c7b9859b8297e044722ff9e8e98",
    "email0220": "263511336487db5208f1fcbfaf5855e5ca335a90bfaad5cbb81ba9202f1296ad",
    "email0230": "9ff2456e05d8e4f622ff23f006893f7a1e864eff90d69f366056c45bcd5566f7",
    "email0240": "2b63033c29d055fe162004f7b01fab3d512c7a141350c5ad1c655853d484c352",
    "email0250": "1537da15eb4c4c7ec73e178721ea627f1340a40ec9fd47c4795562a727a9c349",
    "email0320": "2cb9b0dfe3e0cbaa732dc576f2cca7e51db20550c3689e7afdbcdb28bb995851",
    "email0340": "b5c264d57ca1a4677c72796ea4d743a4ced89cf2c7069220b35319ae6b6d0770",
    "email0380": "a0c9692fec89b34a46e7e18f81e5c61443cc9800245c4b5ffbd71c4771bdceac",
    "email0390": "0576257d058d879ccdedcb63c3d173bb4f5f4da472c74f0811689c889bbd9c06",
    "email0410": "c7e1694918abd73c5c44b390541350d29b8a9aab92f5f91bc5d2afc6ebbf8d7e",
}
_FILE = "{}PlusClosure.xml.pairs.xml"
_SEED = 0
"""The seed is fixed, so that a split's name means the same pairs in every config."""

EXCITEMENT = Resource(
    "excitement",
    "no licence stated, distributed with the EOP; Kotlerman et al. 2015",
    {_FILE.format(topic): digest for topic, digest in _TOPICS.items()},
    (
        WebFolder(
            "https://raw.githubusercontent.com/hltfbk/Excitement-Open-Platform/"
            "e3dac653decf08ea3f31d9ab8a34c3a46692f72e/util/src/test/resources/"
            "WP2_public_RTE_pair_data_per_cluster/ENG-DEV"
        ),
    ),
)

Halves = dict[str, list[Pair]]


class Excitement(Dataset):
    @property
    def splits(self) -> Sequence[str]:
        halves = [
            f"{spread}-{balance}-{half}"
            for spread in ("mix", "pure")
            for balance in ("balanced", "unbalanced")
            for half in ("train", "test")
        ]
        return [*halves, *_TOPICS]

    def resources(self) -> Sequence[Resource]:
        return [EXCITEMENT]

    def read(self, split: str) -> Iterator[Pair]:
        if split in _TOPICS:
            return iter(_read([split])[split])
        spread, balance, half = split.split("-")
        halves = split_topics(_read(_TOPICS), pure=spread == "pure", balanced=balance == "balanced")
        return iter(halves[half])

    def read_all(self) -> Iterator[Pair]:
        return (pair for pairs in _read(_TOPICS).values() for pair in pairs)


def _read(topics: Iterable[str]) -> dict[str, list[Pair]]:
    """Reads the topics. The files give every pair the same `task`, so the topic replaces it."""
    folder = EXCITEMENT.fetch()
    return {
        topic: [
            replace(pair, extra={"topic": topic, "task": topic})
            for pair in stream_pairs(folder / _FILE.format(topic))
        ]
        for topic in topics
    }


def split_topics(topics: Mapping[str, Sequence[Pair]], *, pure: bool, balanced: bool) -> Halves:
    """A pure split keeps each topic on one side; a mix split halves each topic and label."""
    draw = random.Random(_SEED)
    chosen = []
    for pairs in topics.values():
        # Python promises a stable sequence between versions for `random()`, but not for `shuffle`.
        shuffled = sorted(pairs, key=lambda _: draw.random())
        positive = [pair for pair in shuffled if pair.label is Label.ENTAILMENT]
        negative = [pair for pair in shuffled if pair.label is not Label.ENTAILMENT]
        most = min(len(positive), len(negative)) if balanced else None
        chosen.append(positive[:most] + negative[:most])
    if not pure:
        everything = [pair for pairs in chosen for pair in pairs]
        return {"train": everything[::2], "test": everything[1::2]}
    halves: Halves = {"train": [], "test": []}
    for pairs in sorted(chosen, key=len, reverse=True):
        min(halves.values(), key=len).extend(pairs)
    return halves
