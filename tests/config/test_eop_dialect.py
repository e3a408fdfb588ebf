import pytest

from eop_py import EopError, Pair, Recognizer, load_config
from eop_py.toolkit.classifiers import DecisionTree, Forest, Logistic, NaiveBayes, Svm

KERNELS = "weka.classifiers.functions.supportVector"
SECRET = "hunter2"


def _classifier(java_adarte, name, parameters):
    eda = {"classifier": f"weka.classifiers.{name}", "classifier-parameters": parameters}
    return load_config(java_adarte(eda=eda)).eda.options.classifier


@pytest.mark.parametrize(
    ("name", "parameters", "expected"),
    [
        ("functions.SMO", "", Svm()),
        ("functions.SMO", f"-K {KERNELS}.PolyKernel -C 250007 -E 1.0", Svm()),
        (
            "functions.SMO",
            f"-C 4 -L 0.001 -K {KERNELS}.PolyKernel -C 250007 -E 3.0",
            Svm(kernel="poly", degree=3, c=4, gamma=1, offset=0),
        ),
        (
            "functions.SMO",
            f'-K "{KERNELS}.PolyKernel -E 2 -L -C 0" -C 2 -P 1.0E-12 -N 0 -M -V -1 -W 1',
            Svm(kernel="poly", degree=2, c=2, gamma=1, offset=1),
        ),
        ("functions.SMO", f"-K {KERNELS}.RBFKernel -G 0.5", Svm(kernel="rbf", gamma=0.5)),
        ("trees.RandomForest", "-I 30 -K 0 -S 7", Forest(trees=30, seed=7)),
        ("trees.RandomForest", "-K 5 -num-slots 4", Forest(trees=100, features=5, seed=1)),
        ("trees.J48", "-C 0.25 -M 4", DecisionTree(min_leaf=4)),
        ("bayes.NaiveBayes", "", NaiveBayes()),
        ("functions.Logistic", "-R 2 -M -1", Logistic(c=0.25)),
    ],
)
def test_weka_classifiers(java_adarte, name, parameters, expected):
    assert _classifier(java_adarte, name, parameters) == expected


@pytest.mark.parametrize(
    ("name", "parameters", "named"),
    [
        ("lazy.IBk", "", "IBk"),
        ("functions.SMO", f"-K {KERNELS}.Puk", "Puk"),
        ("functions.SMO", f"-K {KERNELS}.PolyKernel -E 1.5", "-E 1.5"),
        ("functions.SMO", "-N 1", "-N 1"),
        ("functions.SMO", "-C", "-C needs a value"),
        ("functions.SMO", '-K "Poly', "quotation"),
        ("trees.RandomForest", "-I many", "many"),
        ("bayes.NaiveBayes", "-D", "-D"),
    ],
)
def test_what_weka_would_do_differently_is_refused(java_adarte, name, parameters, named):
    with pytest.raises(EopError, match=named):
        _classifier(java_adarte, name, parameters)


def test_adarte_settings(java_adarte):
    distance = {"alignment-component": "", "node-match": "dprel", "punctuation-removal": "false"}
    eda = {
        "transformation-form": "GeneralForm",
        "binary-feature": "false",
        "transformations": "replacement, insertion",
    }
    config = load_config(java_adarte(distance, eda))
    options = config.eda.options
    assert (options.node_match, options.keep_punctuation) == ("dep", True)
    assert (options.form, options.binary) == ("path_lemma", False)
    assert options.transformations == ("replace", "insert")
    assert (config.language, config.knowledge, config.pipeline.type) == ("en", (), "spacy")


ALIGNED = {"alignment-component": "a.LexicalAligner", "configuration-file": "C:\\eop\\links.xml"}


def test_the_aligners_resources_are_ours_unless_their_files_are_here(java_adarte, write, caplog):
    own = write("hunger_N#hungry_AJ", "clusters.txt")
    resources = {
        "LexicalResources": {
            "wn": "a.WordnetLexicalResource",
            "verbs": "a.VerbOceanLexicalResource",
            "forms": "a.CatvarLexicalResource",
        },
        "wn": {
            "wordnet-dir": "/elsewhere/dict",
            "entailing-relations": "DERIVATIONALLY_RELATED,MEMBER_HOLONYM",
            "useFirstSenseOnlyLeft": "true",
            "wordnet-depth": "2",
        },
        "verbs": {"allowedRelations": "STRONGER_THAN,HappensBefore", "threshold": "9.5"},
        "forms": {"catver-file-name": "clusters.txt"},
    }
    write(resources, "links.xml")
    wordnet = {"type": "wordnet", "relations": ["derivation", "member_of"], "max_depth": 2}
    expected = [
        wordnet | {"max_senses": 1, "max_senses_right": "all", "phrases": False},
        {"type": "verbocean", "relations": ["stronger_than", "happens_before"], "min_score": 9.5},
        {"type": "catvar", "path": own},
    ]
    wanted = load_config({"eda": "adarte", "knowledge": expected}).knowledge
    assert load_config(java_adarte(ALIGNED)).knowledge == wanted
    assert "/elsewhere/dict is not here" in caplog.text
    assert "TreeTaggerEN" in caplog.text


def test_an_aligner_that_cannot_be_honoured_is_refused(java_adarte, write):
    with pytest.raises(EopError, match=r"links\.xml is not here"):
        load_config(java_adarte(ALIGNED))
    write({"LexicalResources": {"sim": "a.RedisBasedLinProximity"}, "sim": {}}, "links.xml")
    with pytest.raises(EopError, match="RedisBasedLinProximity"):
        load_config(java_adarte(ALIGNED))


def test_edit_distance_settings(java_edit_distance, write):
    words = write("the", "stop.txt")
    distance = {
        "stopWordRemoval": "POS,LIST",
        "pathStopWordFile": "stop.txt",
        "ignoreCase": "false",
    }
    file = java_edit_distance(distance, {"insert": "3.0", "measure": "F1"}, "Token")
    expected = {"unit": "token", "ignore_case": False, "stop_words": words, "measure": "f1"}
    expected |= {"type": "edit_distance", "insert": 3, "move": 3, "name_weight": 1}
    expected |= {"keep_numbers": False}
    assert load_config(file) == load_config({"eda": expected})


def test_the_stop_word_file_matters_only_for_list(java_edit_distance):
    absent = {"pathStopWordFile": "/elsewhere/stop.txt"}
    options = load_config(java_edit_distance(absent | {"stopWordRemoval": "false"})).eda.options
    assert (options.content_words_only, options.stop_words) == (False, None)
    with pytest.raises(EopError, match=r"stop\.txt is not here"):
        load_config(java_edit_distance(absent | {"stopWordRemoval": "LIST"}))


def test_maxent_settings(java_maxent):
    lexes = {"WordnetLexicalResource": "PART_HOLONYM", "isCollapsed": "false"}
    lexes["verbOceanFilePath"] = "/elsewhere"
    components = "BagOfLexesScoring,BagOfDepsPosScoring"
    config = load_config(java_maxent(components, BagOfLexesScoring=lexes))
    assert config.eda.options.measures == ("relations", "tagged_triples")
    assert not config.eda.options.collapse_relations
    assert [spec.options.relations for spec in config.knowledge] == [("part_of",)]
    assert load_config(java_maxent("BagOfWordsScoring", BagOfLexesScoring=lexes)).knowledge == ()


def test_maxent_reads_each_resources_own_section(java_maxent, write):
    lexes = {"WordnetLexicalResource": "HYPERNYM", "VerbOceanLexicalResource": "Similar"}
    verbs = write("stroll [similar] amble :: 12", "verbs.txt")
    sections = {
        "BagOfLexesScoring": lexes,
        "WordnetLexicalResource": {"useFirstSenseOnlyLeft": "true", "isCollapsed": "false"},
        "VerbOceanLexicalResource": {"verbOceanFilePath": "verbs.txt", "isCollapsed": "true"},
    }
    config = load_config(java_maxent("BagOfLexesScoring", **sections))
    wordnet, verbocean = (spec.options for spec in config.knowledge)
    assert (wordnet.max_senses, wordnet.max_senses_right, verbocean.path) == (1, "all", verbs)
    recognizer = Recognizer(config)
    (features,) = recognizer.eda.features(
        recognizer.analyse([Pair("The poodle will stroll home.", "The dog will amble home.")])
    )
    reached = {name for name in features if name.startswith("reached by")}
    assert reached == {"reached by VerbOcean", "reached by WordNet hypernym"}
    sections["WordnetLexicalResource"] = {"dbpasswd": SECRET}
    with pytest.raises(EopError, match=r"dbpasswd.* no counterpart"):
        load_config(java_maxent("BagOfLexesScoring", **sections))


def test_what_is_absent_has_javas_default(java_adarte, java_edit_distance, java_maxent):
    adarte = load_config(java_adarte()).eda.options
    assert (adarte.binary, adarte.keep_punctuation) == (False, True)
    distance = load_config(
        java_edit_distance({"instances": "wordnet", "wordnet": {}}, unit="Token")
    )
    assert (distance.eda.options.ignore_case, distance.knowledge[0].options.max_depth) == (False, 3)
    lexes = {"WordnetLexicalResource": "HYPERNYM"}
    maxent = load_config(java_maxent("BagOfLexesScoring", BagOfLexesScoring=lexes))
    assert (maxent.knowledge[0].options.max_depth, maxent.eda.options.collapse_relations) == (
        1,
        True,
    )


@pytest.mark.parametrize(("removal", "label"), [("POS", "entailment"), ("false", "non_entailment")])
def test_removal_by_tag_drops_numbers_too(java_edit_distance, removal, label):
    file = java_edit_distance({"stopWordRemoval": removal})
    recognizer = Recognizer.from_config(file, {"eda.threshold": 0.1})
    assert recognizer.decide("Two dogs bark.", "Nine dogs bark.").label == label


def test_parts_without_a_counterpart_are_named(java_maxent, java_edit_distance, write):
    wikipedia = {"instances": "wordnet,wikipedia", "wordnet": {}, "wikipedia": {"dbpasswd": SECRET}}
    german = {"GermaNetWrapper": "Synonym"}
    for build, named in [
        (lambda: java_edit_distance(wikipedia), "wikipedia"),
        (lambda: java_edit_distance({"dbpasswd": SECRET}), "dbpasswd"),
        (lambda: java_maxent("BagOfLexesScoring", BagOfLexesScoring=german), "GermaNetWrapper"),
        (lambda: java_maxent("BagOfWordsScoring", "100,5"), "cutoff"),
        (lambda: write({"PlatformConfiguration": {"activatedEDA": "a.BiuteeEDA"}}), "BiuteeEDA"),
    ]:
        with pytest.raises(
            EopError, match=f"{named}.* no counterpart|no counterpart.*{named}"
        ) as refused:
            load_config(build())
        assert SECRET not in str(refused.value)


@pytest.mark.parametrize(
    ("name", "ours"),
    [
        ("LinDependencySimilarityLexicalResource", "lin"),
        ("RedisBasedLinProximity", "lin"),
        ("distsim-bap", "vectors"),
        ("Direct1000LexicalResource", "vectors"),
        ("GermanLinProx", "vectors"),
        ("GermanDistSim", "vectors"),
        ("SimilarityStorageBasedDIRTSyntacticResource", "ppdb"),
    ],
)
def test_a_distributional_resource_is_told_its_counterpart(
    name, ours, java_adarte, java_maxent, java_edit_distance, write
):
    write({"LexicalResources": {"sim": f"a.{name}"}, "sim": {}}, "links.xml")
    for build in [
        lambda: java_adarte(ALIGNED),
        lambda: java_maxent("BagOfLexesScoring", BagOfLexesScoring={name: SECRET}),
        lambda: java_edit_distance({"instances": name, name: {}}),
    ]:
        with pytest.raises(EopError, match=f"{name}.* counterpart here is '{ours}'") as refused:
            load_config(build())
        assert SECRET not in str(refused.value)


def test_the_german_wordnet_is_germanet(java_edit_distance):
    file = java_edit_distance({"instances": "wordnet", "wordnet": {}})
    file.write_text(file.read_text().replace(">EN<", ">DE<"))
    with pytest.raises(EopError, match=r"GermaNet.*WN-LMF"):
        load_config(file)


def test_unused_sections_reach_no_model_message_or_report(java_edit_distance, eop, tmp_path):
    file = java_edit_distance({"wikipedia": {"dbpasswd": SECRET}}, redis={"password": SECRET})
    data = ["--train", "sample:train", "--test", "sample:test"]
    outcomes = [
        eop("run", "--config", file, *data, "--output", "out/run"),
        eop("convert", file, "--output", "out/config.yaml"),
        eop("-config", file, "-train", "-trainFile", "sample:train", "-output", "out"),
    ]
    assert [outcome.status for outcome in outcomes] == [0, 0, 0]
    assert not any(SECRET in outcome.out + outcome.err for outcome in outcomes)
    written = [path for path in (tmp_path / "out").rglob("*") if path.is_file()]
    assert {"config.yaml", "report.html"} <= {path.name for path in written}
    assert not any(SECRET.encode() in path.read_bytes() for path in written)
    assert load_config("out/config.yaml") == load_config(file)


@pytest.mark.parametrize("password", [f"a&{SECRET};", f"a<{SECRET}>", f"a<{SECRET}"])
def test_a_password_that_breaks_the_xml_is_not_quoted(java_edit_distance, password):
    file = java_edit_distance(redis={"password": SECRET})
    file.write_text(file.read_text().replace(SECRET, password))
    with pytest.raises(EopError, match="line") as refused:
        load_config(file)
    assert SECRET not in str(refused.value)
