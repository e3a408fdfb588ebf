# A classifier over how much of H is covered by T, on RTE-3.
language: en
pipeline: {type: spacy, model: en_core_web_sm}
knowledge:
  - type: wordnet
    relations:
      [synonym, hypernym, instance_hypernym, entailment, antonym, derivation, part_of, member_of]
    max_senses: 2
    max_depth: 2
  - catvar
eda:
  type: overlap
data:
  train: rte3:dev
  test: rte3:test
