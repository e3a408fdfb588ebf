# The placeholder kernel on the German RTE-3. With no lexical resource, words anchor by spelling.
language: de
pipeline: {type: spacy, model: de_core_news_sm}
eda:
  type: placeholder_kernel
  spaces: [lex, plac_all]
data:
  train: rte3_de:dev
  test: rte3_de:test
