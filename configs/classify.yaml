# Sorts English texts into classes that you name, with no training:
#   eop classify texts.txt --class billing --class delivery
# The sentence encoder shortlists the classes, and the checkpoint reads the shortlist.
language: en
eda:
  type: transformer
  checkpoint: MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli
neighbours:
  type: meaning
  checkpoint: sentence-transformers/all-mpnet-base-v2
classify:
  template: The topic is {}.
