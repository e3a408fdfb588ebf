"""The EDA `transformer`: a Hugging Face NLI checkpoint, as it is or trained further."""
