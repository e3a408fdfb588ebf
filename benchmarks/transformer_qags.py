"""ROC AUC on QAGS (Wang, Cho and Lewis 2020): news articles against summary sentences.

QAGS has no training split. Settings were chosen on a seeded half of its articles, so the halves
are reported apart. The bare checkpoint is sentence-transformers' CrossEncoder, which reads the
article in one piece. This takes about ten minutes of one core.
"""

import random

import numpy as np
from sklearn.metrics import roc_auc_score

import eop_py
from measuring import print_table

CHECKPOINT = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"


def bare(pairs):
    from sentence_transformers import CrossEncoder

    model = CrossEncoder(CHECKPOINT, max_length=512, model_kwargs={"dtype": "bfloat16"})
    texts = [(pair.text, pair.hypothesis) for pair in pairs]
    logits = model.predict(texts, batch_size=1, convert_to_tensor=True).double()
    return logits.softmax(1)[:, model.config.label2id["entailment"]].cpu().numpy()


def ours(pairs):
    eda = {"type": "transformer", "checkpoint": CHECKPOINT}
    decisions = eop_py.Recognizer.from_config({"eda": eda}).predict(pairs)
    return np.array([decision.probabilities["entailment"] for decision in decisions])


def main():
    pairs = eop_py.read_pairs("qags")
    articles = sorted({pair.text for pair in pairs})
    random.Random(0).shuffle(articles)
    chosen_on = np.array([pair.text in articles[: len(articles) // 2] for pair in pairs])
    gold = np.array([pair.label == "entailment" for pair in pairs])
    systems = {"The bare checkpoint": bare(pairs), "`transformer`": ours(pairs)}
    parts = {"Development half": chosen_on, "Other half": ~chosen_on, "All": slice(None)}
    print_table(
        ["ROC AUC", *parts],
        [
            [name, *(f"{roc_auc_score(gold[rows], scores[rows]):.3f}" for rows in parts.values())]
            for name, scores in systems.items()
        ],
    )


if __name__ == "__main__":
    main()
