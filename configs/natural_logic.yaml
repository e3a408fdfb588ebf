# Proofs from quantifiers and negation. It needs no training, and abstains where it has no proof.
language: en
pipeline: {type: spacy, model: en_core_web_sm}
knowledge:
  # Only a word's commonest sense is used: in a rare one, "cat" means "man".
  - {type: wordnet, relations: [synonym, hypernym, antonym], max_senses: 1, max_senses_right: all}
eda: natural_logic
data:
  test: sick:test
