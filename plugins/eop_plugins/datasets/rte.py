"""The PASCAL Recognising Textual Entailment challenges, and translations of the third."""

from typing import ClassVar

from eop_plugins.datasets.published import Published
from eop_py import Resource, WebFolder, nltk_corpus

RTE = Resource(
    "rte",
    "PASCAL RTE challenges; Dagan et al. 2006, Bar-Haim et al. 2006, Giampiccolo et al. 2007",
    {
        "rte1_dev.xml": "c57931072bcab794d4c1dc89e40ad297f9b7ca2029057cb4709eda75098d064b",
        "rte1_test.xml": "38756b2bd94668ff7e5466ff55a45915bb820c77daaf0cc3cf2f7b5a3531f40e",
        "rte2_test.xml": "836c467c55ba2eeb7010799214b32e730400f5cf80bfb2a47da6d0f51c86261c",
        "rte3_dev.xml": "c14ad6758b4e65acf9f8333be361b489562eca9df0c396409e7a6b4b78490937",
        "rte3_test.xml": "a2ceb2383bf9f9039823faee393bb862febb78edcc73db3d5af5f69a4f72b5dd",
    },
    nltk_corpus("rte"),
)

# NLTK's copy of this file holds only 400 of the 800 pairs.
RTE2_DEV = Resource(
    "rte2-dev",
    "PASCAL RTE-2; Bar-Haim et al. 2006",
    {"RTE2_dev.xml": "6b33fab7d303d6dacd220681033a23e68e362019f253e4ed0ed163cc27ae0848"},
    (
        WebFolder(
            "https://raw.githubusercontent.com/iernie/Recognizing-Textual-Entailment/"
            "7e95d91aa0b8a1dfe8e82291d45987c5df4c196e/rte2_dev_data"
        ),
    ),
)

TRANSLATED = Resource(
    "rte3-multilingual",
    "CC BY 3.0; the EXCITEMENT project's translation of RTE-3",
    {
        "German_dev.xml": "ceb3515d825339c749b46d34bd9b116e253f6dd683d0691cc5ff86cddf91da8c",
        "German_test.xml": "8cef8559370ccd766c2f9800c7694174033bad68df19a072e91e77c33a4b9a8a",
        "Italian_dev.xml": "7903acf1e39dea03d1297740e5bb2c2884ed02d00ce2ddde03d21a0773236364",
        "Italian_test.xml": "ca65cd7b6e5bd6c688547576d2b1de4540deff01dc1792fd39148b3f1adf6624",
    },
    (
        WebFolder(
            "https://raw.githubusercontent.com/hltfbk/Excitement-Open-Platform/"
            "e3dac653decf08ea3f31d9ab8a34c3a46692f72e/core/src/main/resources/data-set"
        ),
    ),
)


class Rte1(Published):
    files: ClassVar = {"dev": (RTE, "rte1_dev.xml"), "test": (RTE, "rte1_test.xml")}


class Rte2(Published):
    files: ClassVar = {"dev": (RTE2_DEV, "RTE2_dev.xml"), "test": (RTE, "rte2_test.xml")}


class Rte3(Published):
    files: ClassVar = {"dev": (RTE, "rte3_dev.xml"), "test": (RTE, "rte3_test.xml")}


class Rte3German(Published):
    files: ClassVar = {
        "dev": (TRANSLATED, "German_dev.xml"),
        "test": (TRANSLATED, "German_test.xml"),
    }


class Rte3Italian(Published):
    files: ClassVar = {
        "dev": (TRANSLATED, "Italian_dev.xml"),
        "test": (TRANSLATED, "Italian_test.xml"),
    }
