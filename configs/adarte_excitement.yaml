# AdArte (Zanoli and Colombo 2016) on EXCITEMENT's mix-balanced split: the first row of its Table 11.
language: en
pipeline: {type: spacy, model: en_core_web_sm}
knowledge:
  - {type: wordnet, phrases: false}
  - catvar
  - verbocean
eda:
  type: adarte
  classifier: {type: svm, kernel: poly, degree: 2}
data:
  train: excitement:mix-balanced-train
  test: excitement:mix-balanced-test
