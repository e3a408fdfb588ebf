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
  type: overlap
  classifier:
    class_weight: null
    type: logistic
    c: 1.0
  measures:
  - words
  - lemmas
  - relations
  - triples
  - skeleton
  - names
  - numbers
  - proximity
  - negation
  collapse_relations: true
abstain_below: 0.0
