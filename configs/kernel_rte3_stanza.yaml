# As kernel_rte3.yaml, on the trees of Stanza's constituency parser. It needs the extra 'stanza'.
# Its accuracy is not measured.
language: en
pipeline: stanza
knowledge:
  - type: wordnet
    phrases: false
    relations: [synonym, hypernym, entailment, antonym, derivation, part_of, related]
eda:
  type: placeholder_kernel
  spaces: [lex, plac_all]
data:
  train: rte3:dev
  test: rte3:test
