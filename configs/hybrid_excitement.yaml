# EXCITEMENT's pure-balanced split, whose test topics are not in the training data: a vote of the
# richer AdArte and two frozen cross-encoders. The last member reads only its checkpoint's three
# outputs, so it cannot learn one topic's words. Chosen by holding out topics of the training data.
language: en
pipeline: {type: spacy, model: en_core_web_sm}
knowledge:
  - type: wordnet
    phrases: false
    relations: [synonym, hypernym, hyponym, cohyponym, entailment, antonym, derivation, similar]
eda:
  type: vote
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
    - type: transformer
      checkpoint: MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli
      training: head
      classifier: {type: logistic, c: 0.1}
    - type: transformer
      checkpoint: MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli
      training: logits
data:
  train: excitement:pure-balanced-train
  test: excitement:pure-balanced-test
