# AdArte on the German RTE-3. The lexical resources are English, so it uses none.
language: de
pipeline: {type: spacy, model: de_core_news_sm}
eda:
  type: adarte
data:
  train: rte3_de:dev
  test: rte3_de:test
