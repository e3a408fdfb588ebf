# Checks an English answer against its sources, with no training:
#   eop check --source policy.md --answer "..."
# The base checkpoint reads every claim. The large one reads only the uncertain claims, with more
# evidence. The head combines their scores, and benchmarks/checking_head.py trains it.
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
    - words: 200
      between: [0.1, 0.85]
      eda:
        type: transformer
        checkpoint: MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli
        window: 512
