# Trains on RTE-3's news paragraphs: a frozen cross-encoder, never trained on RTE, stacked with
# lexical overlap. Every setting was chosen by cross-validation on the development set.
language: en
pipeline: {type: spacy, model: en_core_web_sm}
knowledge:
  - type: wordnet
    phrases: false
    relations:
      [synonym, hypernym, instance_hypernym, entailment, antonym, derivation, part_of, member_of]
    max_senses: 2
    max_depth: 2
eda:
  type: stack
  members:
    - type: transformer
      checkpoint: MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli
      training: head
      classifier: {type: logistic, c: 0.03}
    - overlap
data:
  train: rte3:dev
  test: rte3:test
