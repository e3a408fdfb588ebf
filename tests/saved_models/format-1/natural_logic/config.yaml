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
  type: natural_logic
  referee: null
abstain_below: 0.0
