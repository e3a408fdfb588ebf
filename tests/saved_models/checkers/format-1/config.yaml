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
check:
  looks:
  - words: 130
    eda: null
    between:
    - 0.0
    - 1.0
    ignore_quantities: false
  - words: 1
    eda: null
    between:
    - 0.0
    - 1.0
    ignore_quantities: true
  head: files/4a89e6b86413/head.json
  threshold: 0.5
