# check.yaml without its large checkpoint: a smaller download and less memory, but less accurate.
language: en
pipeline: {type: spacy, model: en_core_web_sm}
eda:
  type: transformer
  checkpoint: MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli
  window: 512
check:
  head: check/head.json
  looks:
    - words: 130
    - {words: 1, ignore_quantities: true}
