# The share of H's content words that T does not have in the same order, on RTE-3.
language: en
pipeline: {type: spacy, model: en_core_web_sm}
knowledge:
  - type: wordnet
    relations: [synonym, hypernym, instance_hypernym, entailment, derivation, part_of, member_of]
  - catvar
  - verbocean
eda:
  type: edit_distance
data:
  train: rte3:dev
  test: rte3:test
