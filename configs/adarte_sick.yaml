# AdArte as in Zanoli and Colombo (2016), trained and tested on SICK.
language: en
pipeline: {type: spacy, model: en_core_web_sm}
knowledge:
  - wordnet
  - catvar
  - verbocean
eda:
  type: adarte
  classifier: {type: svm, kernel: poly, degree: 2}
data:
  train: [sick:train, sick:trial]
  test: sick:test
