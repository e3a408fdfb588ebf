# Accurate and fast on SICK: the richer AdArte decides most pairs, and a frozen cross-encoder
# those that it is least sure of. The threshold is fitted on the training data.
language: en
pipeline: {type: spacy, model: en_core_web_sm}
knowledge:
  - type: wordnet
    phrases: false
    relations: [synonym, hypernym, hyponym, cohyponym, entailment, antonym, derivation, similar]
eda:
  type: cascade
  max_passed: 0.17
  members:
    - type: adarte
      costs: graded
      negative_pronouns: true
      mark_links: true
      features:
        transformations: 0.4
        relations: 0.7
        lemmas: 0.7
        substitutions: 2
        tags: 0.7
        coverage: 0.7
        moves: 1.5
        negation: 1.5
        polarity: 0.4
      classifier: {type: svm, kernel: rbf, gamma: 0.035, c: 4}
    - type: transformer
      checkpoint: cross-encoder/nli-deberta-v3-xsmall
      training: head
      classifier: {type: logistic, c: 0.03}
data:
  train: [sick:train, sick:trial]
  test: sick:test
