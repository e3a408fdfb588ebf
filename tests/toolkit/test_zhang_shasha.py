import random

import numpy as np
import pytest
import zss

from eop_py import EopError
from eop_py.toolkit.zhang_shasha import Shapes, edit_scripts


def random_tree(rng, size):
    """(label, children), nested."""
    nodes = [(rng.choice("abcd") + rng.choice("xy"), []) for _ in range(size)]
    for index in range(1, size):
        nodes[rng.randrange(max(0, index - rng.choice([1, 3, 99])), index)][1].append(nodes[index])
    return nodes[0]


def flatten(tree, labels, leftmost):
    first = len(labels)
    for child in tree[1]:
        flatten(child, labels, leftmost)
    labels.append(tree[0])
    leftmost.append(first)
    return labels, leftmost


def cost(a, b):
    return 0 if a == b else 0.5 if a[1] == b[1] else 1


def solve(pairs):
    flat = [[flatten(tree, [], []) for tree in pair] for pair in pairs]
    costs = [cost(a, b) for (left, _), (right, _) in flat for a in left for b in right]
    shapes = (Shapes.of([pair[side][1] for pair in flat]) for side in (0, 1))
    return edit_scripts(*shapes, np.array(costs, float))


def after_edits(tree, relabel, numbers):
    """The forest that is left when nodes, numbered in post-order, are relabelled or deleted."""
    children = [kept for child in tree[1] for kept in after_edits(child, relabel, numbers)]
    label = relabel.get(next(numbers))
    return [(label, children)] if label else children


@pytest.fixture(scope="module")
def pairs():
    rng = random.Random(7)
    return [[random_tree(rng, rng.randint(1, 14)) for _ in "th"] for _ in range(400)]


def test_distances_equal_zss(pairs):
    expected = [
        zss.distance(
            t, h, lambda node: node[1], lambda _: 1, lambda _: 1, lambda a, b: cost(a[0], b[0])
        )
        for t, h in pairs
    ]
    assert solve(pairs).distances.tolist() == expected


def test_replaying_a_script_turns_t_into_h_at_the_stated_cost(pairs):
    scripts = solve(pairs)
    for number, (t, h) in enumerate(pairs):
        (left, _), (right, _) = flatten(t, [], []), flatten(h, [], [])
        part = slice(*scripts.starts[number : number + 2])
        edits = list(zip(scripts.source[part].tolist(), scripts.target[part].tolist(), strict=True))
        assert [x for x, _ in edits if x >= 0] == list(range(len(left)))
        assert [y for _, y in edits if y >= 0] == list(range(len(right)))
        kept = [(x, y) for x, y in edits if x >= 0 and y >= 0]
        # An insertion is a deletion in reverse, so both trees must shrink to the same forest.
        from_t = after_edits(t, {x: right[y] for x, y in kept}, iter(range(99)))
        assert from_t == after_edits(h, {y: right[y] for _, y in kept}, iter(range(99)))
        paid = len(edits) - len(kept) + sum(cost(left[x], right[y]) for x, y in kept)
        assert paid == scripts.distances[number]


def test_a_chain_a_thousand_deep():
    costs = 1 - np.eye(1000, 999, k=-1)
    scripts = edit_scripts(Shapes.of([[0] * 1000]), Shapes.of([[0] * 999]), costs.ravel())
    assert scripts.distances.tolist() == [1]
    assert (scripts.source[0], scripts.target[0]) == (0, -1)


def test_trees_that_would_take_too_long_are_refused():
    comb = [*range(500), *range(499, -1, -1)]
    with pytest.raises(EopError, match="limit"):
        edit_scripts(Shapes.of([comb]), Shapes.of([comb]), np.ones(len(comb) ** 2))
