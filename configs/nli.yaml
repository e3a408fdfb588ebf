# For English with no training data:
#   eop predict --config nli.yaml --text "..." --hypothesis "..."
# The checkpoint was trained on MultiNLI, FEVER and ANLI, and never on SICK or RTE.
language: en
eda:
  type: transformer
  checkpoint: MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli
