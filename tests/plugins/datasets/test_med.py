from collections import Counter

from eop_plugins.datasets.med import read_half
from eop_py import read_pairs
from support import real_data


def test_the_halves_take_turns_in_blocks_of_fifty_and_are_two_way(tmp_path):
    rows = [f'made up\t"No cat {at} ran\tNo big cat ran\tneutral' for at in range(1, 131)]
    file = tmp_path / "med.tsv"
    file.write_text("\n".join(["genre\tsentence1\tsentence2\tgold_label", *rows]))
    development, test = (list(read_half(file, half)) for half in ("development", "test"))
    assert [int(pair.id) for pair in development] == [*range(1, 51), *range(101, 131)]
    assert [pair.text for pair in test] == [f'"No cat {at} ran' for at in range(51, 101)]
    assert {pair.label for pair in development + test} == {"non_entailment"}


@real_data
def test_the_development_half():
    labels = Counter(pair.label for pair in read_pairs("med:development"))
    assert labels == {"entailment": 1330, "non_entailment": 1370}
