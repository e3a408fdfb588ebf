# A demonstration that needs no data set: AdArte with WordNet, on a few hundred made-up,
# model-labelled pairs. Its score is not a benchmark.
language: en
pipeline: {type: spacy, model: en_core_web_sm}
knowledge:
  - wordnet
eda:
  type: adarte
data:
  train: sample:train
  test: sample:test
