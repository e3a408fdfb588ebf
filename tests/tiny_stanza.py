"""Trains tiny, real Stanza models on a toy treebank. They memorise it, and know nothing else."""

import json

import torch
from stanza.models import constituency_parser, lemmatizer, mwt_expander, parser, tagger, tokenizer
from stanza.models.common.foundation_cache import FoundationCache
from stanza.models.common.pretrain import PretrainedWordVocab
from stanza.models.constituency import parser_training, tree_reader
from stanza.utils.datasets import prepare_tokenizer_data

NOUNS = ["dogs", "cats", "birds"]
VERBS = ["chase", "like"]
TREE = "(ROOT (S (NP (NNS dogs)) (VP (MD can) (RB not) (VB chase) (NP (NNS cats))) (. .)))"


def _sentence(subject, verb, thing, negated):
    root = 4 if negated else 2
    words = [(subject, subject[:-1], "NOUN", "NNS", root, "nsubj")]
    if negated:
        words += [("can", "can", "AUX", "MD", 4, "aux"), ("not", "not", "PART", "RB", 4, "advmod")]
    words += [
        (verb, verb, "VERB", "VB", 0, "root"),
        (thing, thing[:-1], "NOUN", "NNS", root, "obj"),
    ]
    words += [(".", ".", "PUNCT", ".", root, "punct")]
    lines = [
        f"{number}\t{word}\t{lemma}\t{pos}\t{tag}\t_\t{head}\t{dep}\t_\t_"
        for number, (word, lemma, pos, tag, head, dep) in enumerate(words, 1)
    ]
    if negated:
        lines.insert(1, "2-3\tcannot" + "\t_" * 8)
    text = f"{subject} {'cannot ' * negated}{verb} {thing} ."
    return text, "\n".join([f"# text = {text}", *lines, "", ""])


def build(folder):
    """Each processor's model file."""
    sentences = [
        _sentence(subject, verb, thing, negated)
        for subject in NOUNS
        for verb in VERBS
        for thing in NOUNS
        for negated in (False, True)
    ]
    treebank, plain, labels, expansions = (
        str(folder / name) for name in ("toy.conllu", "toy.txt", "toy.labels", "mwt.json")
    )
    (folder / "toy.conllu").write_text("".join(conllu for _, conllu in sentences))
    texts = [text for text, _ in sentences]
    (folder / "toy.txt").write_text(
        "\n\n".join(map(" ".join, zip(texts[::2], texts[1::2], strict=True))) + "\n\n"
    )
    prepare_tokenizer_data.main([plain, treebank, "-o", labels, "-m", expansions])
    assert json.loads((folder / "mwt.json").read_text())

    vocabulary = PretrainedWordVocab([*NOUNS, *VERBS, "can", "not", "."], lower=True)
    vectors = torch.randn(len(vocabulary), 8, generator=torch.Generator().manual_seed(0))
    pretrain = str(folder / "pretrain.pt")
    torch.save({"vocab": vocabulary.state_dict(), "emb": vectors}, pretrain)

    def train(module, name, flags, *paths):
        saving = ["--save_dir", str(folder), "--save_name", f"{name}.pt", "--cpu"]
        module.main([*saving, "--shorthand", "en_toy", *flags.split(), *paths])

    data = ["--train_file", treebank, "--eval_file", treebank, "--output_file", str(folder / "out")]
    neural = "--lang en --no_char --max_steps 60 --eval_interval 60 --hidden_dim 32 --num_layers 1"
    neural += " --deep_biaff_hidden_dim 32 --dropout 0 --word_dropout 0 --lr 0.02"
    train(
        tokenizer,
        "tokenize",
        "--lang en --steps 150 --eval_steps 150 --batch_size 8 --max_seqlen 100 --lr0 0.01 "
        "--hidden_dim 16 --emb_dim 8 --dropout 0 --unit_dropout 0",
        *("--txt_file", plain, "--label_file", labels, "--mwt_json_file", expansions),
        *("--dev_txt_file", plain, "--dev_label_file", labels, "--dev_conll_gold", treebank),
        *("--conll_file", str(folder / "out")),
    )
    train(mwt_expander, "mwt", "--lang en --dict_only", *data, "--gold_file", treebank)
    train(lemmatizer, "lemma", "--dict_only", *data)
    train(tagger, "pos", neural, *data, "--wordvec_pretrain_file", pretrain)
    train(parser, "depparse", f"{neural} --optim adam", *data, "--wordvec_pretrain_file", pretrain)

    # Untrained, because its trainer scores with a Java program.
    settings = constituency_parser.parse_args(
        ["--wordvec_pretrain_file", pretrain, "--hidden_size", "16", "--no_retag", "--cpu"]
    )
    trees = tree_reader.read_trees(TREE)
    trainer, *_ = parser_training.build_trainer(settings, trees, trees, [], FoundationCache(), None)
    trainer.save(str(folder / "constituency.pt"), save_optimizer=False)
    names = ("tokenize", "mwt", "pos", "lemma", "depparse", "constituency", "pretrain")
    return {name: str(folder / f"{name}.pt") for name in names}
