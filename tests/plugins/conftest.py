"""Tiny checkpoints with random weights, and a Hugging Face cache of the test's own."""

import json
import shutil
import socket

import huggingface_hub
import pytest
import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers, processors

SIZES = {
    "hidden_size": 32,
    "intermediate_size": 48,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "initializer_range": 0.2,
}
ARCHITECTURES = {
    "bert": SIZES,
    "roberta": SIZES | {"type_vocab_size": 1},
    "deberta-v2": SIZES
    | {
        "relative_attention": True,
        "share_att_key": True,
        "position_biased_input": False,
        "position_buckets": 16,
        "norm_rel_ebd": "layer_norm",
        "pos_att_type": ["p2c", "c2p"],
        "pooler_hidden_size": 32,
    },
    "bart": {"d_model": 32, "init_std": 0.2, "decoder_start_token_id": 2}
    | {
        f"{half}_{size}": value
        for half in ("encoder", "decoder")
        for size, value in {"layers": 1, "attention_heads": 2, "ffn_dim": 48}.items()
    },
    "gpt2": {"n_embd": 32, "n_layer": 1, "n_head": 2, "initializer_range": 0.2},
    "xlnet": {"d_model": 32, "d_head": 16, "n_layer": 1, "n_head": 2, "initializer_range": 0.2},
    "llama": SIZES,
    "albert": SIZES,
    "electra": SIZES,
    "distilbert": {"dim": 32, "n_layers": 1, "n_heads": 2, "initializer_range": 0.2},
    "fnet": SIZES,
}


@pytest.fixture(scope="session")
def tiny(tmp_path_factory, sample_train):
    """Gives the folder of a checkpoint that takes 62 tokens. Use `altered` to change one."""
    split = pre_tokenizers.Whitespace()
    text = " ".join(f"{pair.text} {pair.hypothesis}" for pair in sample_train)
    words = ["[PAD]", "[CLS]", "[SEP]", "[UNK]"]
    words += sorted({word for word, _ in split.pre_tokenize_str(text)})
    vocabulary = {word: number for number, word in enumerate(words)}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, "[UNK]"))
    tokenizer.pre_tokenizer = split
    tokenizer.add_special_tokens(words[:4])
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    tokenizer.enable_truncation(20)  # as some published ones do
    root = tmp_path_factory.mktemp("checkpoints")

    def folder_of(kind="deberta-v2", labels=("neutral", "ENTAILMENT", "contradiction"), **sizes):
        folder = root / "-".join([kind, *labels, *map(str, sizes.values())])
        if kind != "xlnet":  # It has no limit, and refuses one.
            sizes = {"max_position_embeddings": 64} | sizes
        if not folder.exists():
            config = transformers.AutoConfig.for_model(
                kind,
                vocab_size=len(words),
                id2label=dict(enumerate(labels)),
                pad_token_id=0,
                bos_token_id=1,
                eos_token_id=2,
                **ARCHITECTURES[kind] | sizes,
            )
            torch.manual_seed(0)
            model = transformers.AutoModelForSequenceClassification.from_config(config)
            with torch.no_grad():
                for name, weight in model.named_parameters():
                    if "bias" in name or "norm" in name.lower():
                        weight += 0.1 * torch.randn_like(weight)
            model.save_pretrained(folder)
            tokenizer.save(str(folder / "tokenizer.json"))
        return folder

    return folder_of


@pytest.fixture
def altered(tmp_path):
    """Copies a checkpoint, with these settings in its config.json."""

    def copy(source, to=tmp_path / "altered", **settings):
        shutil.copytree(source, to)
        config = json.loads((to / "config.json").read_text())
        (to / "config.json").write_text(json.dumps(config | settings))
        return to

    return copy


@pytest.fixture
def offline(monkeypatch):
    """Stands in for the network, and fails the test if anything reaches for it."""
    attempts = []

    def refuse(*arguments, **_):
        attempts.append(arguments)
        raise OSError("no network in this test")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    yield
    assert not attempts


@pytest.fixture
def publish(tmp_path, monkeypatch, altered, offline):
    """Puts a checkpoint in an empty cache as the newest commit of `tests/nli`."""
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    repository = tmp_path / "hub" / "models--tests--nli"

    def commit(source, name):
        (repository / "refs").mkdir(parents=True, exist_ok=True)
        (repository / "refs" / "main").write_text(name)
        return altered(source, repository / "snapshots" / name)

    return commit
