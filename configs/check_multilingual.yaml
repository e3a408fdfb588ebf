# Checks an answer in any language that the checkpoint knows, against sources in that language.
# Each sentence is checked as it is written, and its score is the checkpoint's own probability.
# `--set language=de` and the like choose that language's sentence rules and stemmer.
language: mul
eda:
  type: transformer
  checkpoint: MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7
  window: 512
check:
  looks:
    - words: 60
