"""AdArte (Zanoli and Colombo 2016): entailment from the edits that turn T into H."""
