language: en
seed: 0
pipeline:
  type: spacy
  model: en_core_web_sm
  version: '3.8.0'
  path: null
knowledge: []
eda:
  type: quantities
  judge: null
abstain_below: 0.0
graph_threshold: 0.5
