# AdArte with graded costs and the richer features, on SICK. It uses no neural network but the
# parser. Every setting was chosen by cross-validation on the training data.
language: en
pipeline: {type: spacy, model: en_core_web_sm}
knowledge:
  - type: wordnet
    relations: [synonym, hypernym, hyponym, cohyponym, entailment, antonym, derivation, similar]
eda:
  type: adarte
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
data:
  train: [sick:train, sick:trial]
  test: sick:test
