"""A data set whose splits are published files."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from eop_py import Dataset, Pair, Resource, stream_pairs


class Published(Dataset):
    files: ClassVar[Mapping[str, tuple[Resource, str]]]
    """Each split's resource and file."""

    @property
    def splits(self) -> Sequence[str]:
        return list(self.files)

    def resources(self) -> Sequence[Resource]:
        return [resource for resource, _ in self.files.values()]

    def read(self, split: str) -> Iterator[Pair]:
        resource, name = self.files[split]
        return stream_pairs(resource.fetch() / name)
