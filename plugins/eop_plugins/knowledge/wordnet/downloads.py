"""Where WordNet 3.0 and its information content come from."""

from eop_py import Resource, nltk_corpus

WORDNET = Resource(
    "wordnet",
    "WordNet 3.0 licence; Princeton University",
    {
        "LICENSE": "7731175a77952e259390b496fab905e57118b8d19ad3a8383c67eee724ff443f",
        "adj.exc": "8824cc24bbedd797b9702316b27f07cd4c2b76b629539f0a1276f03926758016",
        "adv.exc": "e7291461b629abfe63301bbe1998cee09fd575ed7107abd7ea9763adb05bf0a8",
        "data.adj": "f24b635368be441501c9b8001e9271fd3b30b203f00d91e332979e6f8fe35646",
        "data.adv": "e66dbbda0e0359e41b7f225bff71dd0c263dc7c66c1b61abc9ba334973d92979",
        "data.noun": "489f145e0f68877c0be5bd0eb4117adaaac52f38f6204eb8d85dbe2158b614cc",
        "data.verb": "29cc96ed80c9f47d94fe75e332a9df80f4b1c737205f92d2f433d63c6da2ab51",
        "index.adj": "42f58dda2c7cff66eb8fa55ba62e0a873a9b3f43c878e8201108f5dab6dcff28",
        "index.adv": "6f5465ed5758fe9c8a2f7ec17b1300f3aa875756c70ff7cba162f7e71bcf88ea",
        "index.noun": "a490d99d93d017bf4822fe2f0ffa51fd73911ce271dc7535fade21f8814b5a04",
        "index.verb": "c7c79b558d787f1e31c6f8b3eeadb8fcbb26a64545ecc1241e21d9b61f95ee8e",
        "lexnames": "4767e2a1c6e68c1a93aa6b7c4ef7ebe9a815b50d7d5aac2788696f2cf3633bf1",
        "noun.exc": "2b5d675c380b39ecf595af9fa9d4e7feb1d58c643b0bff08c40ed5bfe41fab7a",
        "verb.exc": "dbbcf9a601b2d77e934e413b91d90e88ec7f933a8b77cfc00602a923b891b42c",
    },
    nltk_corpus("wordnet"),
)

INFORMATION_CONTENT = Resource(
    "wordnet_ic",
    "Ted Pedersen's WordNet-InfoContent",
    {
        "ic-bnc.dat": "0e07e7a7f8734d6939796833683b7f89d1c2b7bc8185f7cc08f4766f811f0afe",
        "ic-brown-add1.dat": "9cbb2b22af5f27ea652778963282387936e38126d3d1e1271997c069b1b5982d",
        "ic-brown.dat": "4ae001e8313fc43c5cfc4cd01a0e38428b43fac9094a8e9b001e17bc70260302",
        "ic-semcor.dat": "5e2fdc1a2c58886f2cb892903eef1615a6c6d5619f53040ffb0874522b1c6a2f",
    },
    nltk_corpus("wordnet_ic"),
)
