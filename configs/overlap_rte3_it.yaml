# A classifier over how much of H is covered by T, on the Italian RTE-3, with MultiWordNet and the
# parser's own word vectors. Both were chosen by cross-validation on the development set.
language: it
pipeline: {type: spacy, model: it_core_news_md}
knowledge:
  - type: wordnet
    relations:
      [synonym, hypernym, instance_hypernym, entailment, antonym, derivation, part_of, member_of]
    max_depth: 2
  - vectors
eda:
  type: overlap
  measures:
    [words, lemmas, relations, similarity, triples, skeleton, names, numbers, proximity, negation]
data:
  train: rte3_it:dev
  test: rte3_it:test
