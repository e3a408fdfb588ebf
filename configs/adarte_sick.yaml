# AdArte (Zanoli and Colombo 2016), trained and tested on SICK.
# The settings were chosen by cross-validation on the training data.
language: en
pipeline: {type: spacy, model: en_core_web_sm}
knowledge:
  - {type: wordnet, lookup: lemma, phrases: false}
  - catvar
  - {type: verbocean, min_score: 13}
eda:
  type: adarte
  negative_pronouns: true
  mark_links: true
  classifier: {type: svm, kernel: poly, degree: 2}
data:
  train: [sick:train, sick:trial]
  test: sick:test
