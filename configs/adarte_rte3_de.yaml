# AdArte on the German RTE-3. It uses no lexical resource. The features and the classifier were
# chosen by cross-validation on the development set.
language: de
pipeline: {type: spacy, model: de_core_news_sm}
eda:
  type: adarte
  features: {transformations: 0.4, coverage: 1, tags: 0.7, negation: 1}
  classifier: {type: svm, kernel: rbf}
data:
  train: rte3_de:dev
  test: rte3_de:test
