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
  type: stack
  members:
  - type: adarte
    classifier:
      class_weight: null
      max_depth: null
      seed: null
      type: tree
      min_leaf: 2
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
  - type: edit_distance
    unit: lemma
    ignore_case: true
    content_words_only: true
    stop_words: null
    match: 0.0
    delete: 0.0
    insert: 1.0
    substitute: 1.0
    move: 0.25
    name_weight: 2.0
    normalise: cost
    measure: accuracy
    threshold: null
  folds: 5
  group_by: null
  classifier:
    class_weight: null
    type: logistic
    c: 1.0
abstain_below: 0.0
