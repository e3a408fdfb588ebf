# The placeholder kernel on SICK. Its settings were chosen by cross-validation on its training data.
language: en
pipeline: {type: spacy, model: en_core_web_sm}
knowledge:
  - type: wordnet
    phrases: false
    relations: [synonym, hypernym, entailment, antonym, derivation, part_of, related]
eda:
  type: placeholder_kernel
  spaces: [lex, tap]
  words: unanchored
  prune: false
data:
  train: [sick:train, sick:trial]
  test: sick:test
