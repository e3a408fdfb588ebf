# For English with no training data:
#   eop predict --config nli.yaml --text "..." --hypothesis "..."
# Natural logic decides the pairs that it can prove, and the checkpoint decides the rest.
# The checkpoint was trained on MultiNLI, FEVER and ANLI, and never on SICK or RTE.
language: en
pipeline: {type: spacy, model: en_core_web_sm}
knowledge:
  - {type: wordnet, relations: [synonym, hypernym, antonym], max_senses: 1, max_senses_right: all}
eda:
  type: cascade
  # A proof that only swaps related words, under no operator, is less sure than this.
  thresholds: [0.9]
  members:
    - type: natural_logic
      referee: &checkpoint
        type: transformer
        checkpoint: MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli
    - *checkpoint
