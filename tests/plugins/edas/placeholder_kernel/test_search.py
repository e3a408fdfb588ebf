"""The compiled search against equation 6, written out plainly."""

import logging
import random
from itertools import permutations

import numpy as np
import pytest

from eop_plugins.edas.placeholder_kernel.kernel.forest import Forest
from eop_plugins.edas.placeholder_kernel.kernel.productions import Productions
from eop_plugins.edas.placeholder_kernel.options import KernelOptions
from eop_plugins.edas.placeholder_kernel.trees import Node
from eop_py import Context
from eop_py.runtime.parallel import Workers

ONE_CORE = Context(workers=Workers(1))


def random_tree(chance, names, depth=3):
    """With so few labels and words that many correspondences compete."""
    node = Node(chance.choice("AAB"), 0, placeholder=chance.choice([None, *names]))
    if depth == 0 or chance.random() < 0.2:
        node.word = chance.choice(["a", "a", "a", "b", None])
        return [node]
    below = [random_tree(chance, names, depth - 1) for _ in range(chance.choice([1, 2, 2]))]
    node.children = [tree[0] for tree in below]
    return [node, *(inner for tree in below for inner in tree)]


def random_pairs(seed, count):
    chance = random.Random(seed)
    names = [range(chance.randint(0, 4)) for _ in range(count)]
    return [(random_tree(chance, own), random_tree(chance, own)) for own in names]


def forest(pairs, **options):
    return Forest(Productions.joined(list(map(Productions.of, pairs))), KernelOptions(**options))


def production(node, renaming):
    members = (node, *node.children)
    return node.word, [(member.label, renaming(member.placeholder)) for member in members]


def delta(a, b, renaming, decay):
    if not (a.children or a.word) or production(a, renaming) != production(b, lambda name: name):
        return 0
    below = zip(a.children, b.children, strict=True)
    return decay * np.prod([1 + delta(x, y, renaming, decay) for x, y in below])


def tree_kernels(left, right, decay, renaming=lambda name: name):
    return np.array(
        [
            sum(delta(a, b, renaming, decay) for a in ours for b in theirs)
            for ours, theirs in zip(left, right, strict=True)
        ],
        float,
    )


def equation_6(left, right, decay, normalise):
    own = [tree_kernels(pair, pair, decay) for pair in (left, right)]
    norms = {"tree": own[0] * own[1], "pair": own[0].sum() * own[1].sum(), "none": 1}[normalise]
    scale = 1 / np.sqrt(np.maximum(norms, 1e-300))
    renamings = ({None: None} | dict(enumerate(order)) for order in permutations(range(4)))
    return max((tree_kernels(left, right, decay, names.get) * scale).sum() for names in renamings)


@pytest.mark.parametrize(
    ("seed", "decay", "normalise"), [(1, 0.4, "tree"), (2, 1.0, "none"), (3, 0.7, "pair")]
)
def test_the_search_equals_plain_enumeration(seed, decay, normalise):
    pairs = random_pairs(seed, 14)
    gram = forest(pairs, decay=decay, normalise=normalise).gram(ONE_CORE)
    for row, column in zip(*np.tril_indices(len(pairs)), strict=True):
        expected = equation_6(pairs[row], pairs[column], decay, normalise)
        assert gram[row, column] == pytest.approx(expected, rel=1e-6)


def test_the_kernel_is_symmetric():
    trees = forest(random_pairs(4, 200))
    each_way = trees.values(trees, ONE_CORE)
    np.testing.assert_allclose(each_way, each_way.T, rtol=1e-6)
    np.testing.assert_allclose(each_way, trees.gram(ONE_CORE), rtol=1e-6)


def test_the_kernel_is_blind_to_renaming_placeholders():
    pairs, chance = random_pairs(5, 200), random.Random(0)
    before = forest(pairs).gram(ONE_CORE)
    for t, h in pairs:
        names = {None: None} | dict(enumerate(chance.sample(range(9), 4)))
        for node in (*t, *h):
            node.placeholder = names[node.placeholder]
    np.testing.assert_allclose(forest(pairs).gram(ONE_CORE), before, rtol=1e-6)


def test_blocks_and_threads_change_nothing():
    pairs = random_pairs(6, 450)
    trees = forest(pairs)
    gram = trees.gram(Context(workers=Workers(3)))
    assert (gram == trees.gram(ONE_CORE)).all()
    assert (trees.values(forest(pairs[-1:]), ONE_CORE)[0, :-1] == gram[-1, :-1]).all()


def test_the_terms_behind_explanations_add_up_to_the_kernel():
    pairs = random_pairs(7, 100)
    trees = forest(pairs)
    for pair in pairs[:20]:
        columns, _, _, amounts = zip(*trees.shared(forest([pair])), strict=True)
        values = trees.values(forest([pair]), ONE_CORE)[0]
        np.testing.assert_allclose(np.bincount(columns, amounts, len(pairs)), values, rtol=1e-6)


def test_a_run_says_how_often_it_reached_the_bound(caplog):
    pairs = random_pairs(8, 40)
    with caplog.at_level(logging.WARNING):
        exact = forest(pairs).gram(ONE_CORE)
        assert not caplog.records
        bounded = forest(pairs, max_steps=2).gram(ONE_CORE)
    (record,) = caplog.records
    unfinished, total, _ = record.args
    assert (bounded <= exact).all()
    assert 0 < np.tril(bounded < exact).sum() <= unfinished < total == 40 * 39 // 2
