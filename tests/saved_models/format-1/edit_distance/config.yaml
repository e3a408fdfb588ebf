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
  type: edit_distance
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
abstain_below: 0.0
