# The Italian RTE-3: a classifier on the three logits of a frozen cross-encoder. The checkpoint was
# tuned on English alone, yet it beat the multilingual ones on the Italian development set.
language: it
eda:
  type: transformer
  checkpoint: MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli
  training: logits
data:
  train: rte3_it:dev
  test: rte3_it:test
