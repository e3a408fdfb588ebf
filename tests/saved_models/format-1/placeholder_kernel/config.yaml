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
  type: placeholder_kernel
  spaces:
    tap: 1.0
    lex: 1.0
    trig: 1.0
  c: 0.3
  class_weight: null
  decay: 0.4
  normalise: tree
  words: all
  chunks: true
  prune: true
  min_spelling: 0.8
  max_steps: 10000
abstain_below: 0.0
