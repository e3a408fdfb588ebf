# A threshold on the cost of editing T's content words into H's, on RTE-3.
language: en
pipeline: {type: spacy, model: en_core_web_sm}
knowledge:
  - type: wordnet
    phrases: false
    relations: [synonym, hypernym, instance_hypernym, entailment, derivation, part_of, member_of]
    max_senses: 2
    max_depth: 2
  - catvar
eda:
  type: edit_distance
data:
  train: rte3:dev
  test: rte3:test
