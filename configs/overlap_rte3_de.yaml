# A classifier over how much of H is covered by T, on the German RTE-3, with the wordnet that was
# drawn from Wiktionary. It was chosen by cross-validation on the development set.
language: de
pipeline: {type: spacy, model: de_core_news_sm}
knowledge:
  - type: wordnet
    relations:
      [synonym, hypernym, instance_hypernym, entailment, antonym, derivation, part_of, member_of]
    max_depth: 2
eda:
  type: overlap
data:
  train: rte3_de:dev
  test: rte3_de:test
