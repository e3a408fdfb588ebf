# For English with no training data:
#   eop predict --config nli.yaml --text "..." --hypothesis "..."
# Three sets of rules decide the pairs that checkpoints get wrong. The checkpoint decides the rest.
# It was trained on MultiNLI, FEVER and ANLI, and never on SICK or RTE.
language: en
pipeline: {type: spacy, model: en_core_web_sm}
knowledge:
  - {type: wordnet, relations: [synonym, hypernym, antonym], max_senses: 1, max_senses_right: all}
eda:
  type: cascade
  # A proof below 0.9 is passed on. The other two rules have already asked the checkpoint.
  thresholds: [0, 0.9, 0]
  members:
    # This is first, so that no other member can accept a hypothesis that drops a condition.
    - type: qualifiers
      referee: &checkpoint
        type: transformer
        checkpoint: MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli
    - {type: natural_logic, referee: *checkpoint}
    - {type: quantities, judge: *checkpoint}
    - *checkpoint
