# adarte_sick.yaml with Stanza as the pipeline (extra `stanza`). Its accuracy is not measured.
language: en
pipeline: stanza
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
