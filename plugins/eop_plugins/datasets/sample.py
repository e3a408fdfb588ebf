"""A few hundred made-up, model-labelled pairs: a demonstration, not a benchmark."""

from collections.abc import Iterator

from eop_py import Dataset, Pair, shipped_folder, stream_pairs


class Sample(Dataset):
    splits = ("train", "test")

    def read(self, split: str) -> Iterator[Pair]:
        return stream_pairs(shipped_folder() / "sample" / f"{split}.tsv")
