language: en
seed: 0
pipeline:
  type: spacy
  model: en_core_web_sm
  version: '3.8.0'
  path: null
knowledge:
- type: wordnet
  lookup: lemma_pos
  relations:
  - synonym
  - hypernym
  - entailment
  - antonym
  max_depth: null
  max_senses: null
  max_senses_right: null
  min_similarity: 0.2
  information_content: semcor
  path: null
eda:
  type: adarte
  classifier:
    class_weight: null
    type: svm
    kernel: poly
    c: 1.0
    degree: 2
    gamma: null
    offset: 1.0
  node_match: lemma_dep
  form: dep
  transformations:
  - match
  - replace
  - insert
  - delete
  binary: true
  keep_punctuation: false
  negative_pronouns: false
  mark_links: false
  costs: flat
  features:
    transformations: 1.0
abstain_below: 0.0
