# A model for `eop graph` on customer statements (extra `neural`). It learns from all of
# EXCITEMENT's pairs, unbalanced as they are, because most pairs in a graph are not edges.
language: en
knowledge:
  - type: wordnet
    phrases: false
    relations: [synonym, hypernym, hyponym, cohyponym, entailment, antonym, derivation, similar]
  - catvar
eda:
  type: vote
  weights: [3, 1, 1]
  members:
    # The two transformers share one pass through the network.
    - type: transformer
      checkpoint: MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli
      training: head
      classifier: {type: logistic, c: 0.003}
    - type: transformer
      checkpoint: MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli
    - type: adarte
      costs: graded
      features: {transformations: 0.5, relations: 1, coverage: 2, tags: 1, negation: 1}
      classifier: {type: logistic, c: 0.02}
neighbours: [meaning, spelling]
graph_threshold: 0.35
data:
  train: excitement
