# The placeholder kernel of Zanzotto, Pennacchiotti and Moschitti (2009), on RTE-2.
language: en
pipeline: {type: spacy, model: en_core_web_sm}
knowledge:
  - type: wordnet
    phrases: false
    relations: [synonym, hypernym, entailment, antonym, derivation, part_of, related]
eda:
  type: placeholder_kernel
  spaces: [lex, plac_all]
data:
  train: rte2:dev
  test: rte2:test
