"""Each case is `T => H`. All of the sentences are made up and model-labelled."""

import pytest

from eop_py import AnalysedPair, Pair

# H follows from T, and T is strictly more specific than H.
ONE_WAY = """
All companies pay dividends. => All insurance companies pay dividends.
All companies pay cash dividends. => All companies pay dividends.
No company pays dividends. => No company pays cash dividends.
All animals need water. => All dogs need water.
He doesn't own a dog. => He doesn't own a poodle.
No student left without a red pen. => No student left without a pen.
It is not true that no big dogs barked. => It is not true that no dogs barked.
She never fails to bring fresh bread. => She never fails to bring bread.
Every student who read no long books passed. => Every student who read no books passed.
No teacher praised every tall student. => No teacher praised every student.
Every farmer who owns a donkey is rich. => Every farmer who owns a gray donkey is rich.
Not every tall boy ran. => Not every boy ran.
Each guest received a small gift. => Each foreign guest received a gift.
Everyone loves music. => Everyone in my family loves music.
Few people came. => Few old people came.
Most guests sang loudly. => Most guests sang.
At most three cats slept. => At most three black cats slept.
At most three cats slept. => At most five cats slept.
At least five cats slept. => At least three cats slept.
All dogs bark. => Some dogs bark.
If you bring a dog, you must pay. => If you bring a big dog, you must pay.
If it rains, we will buy a small tent. => If it rains, we will buy a tent.
She refused to eat fish. => She refused to eat raw fish.
John doubts that Mary has a car. => John doubts that Mary has a red car.
He sang and danced. => He sang.
He bought a pen. => He bought a pen or a pencil.
No boy sang or danced. => No boy sang.
None of the guests ate cake or drank tea. => None of the guests drank tea.
Tom does not wear a hat or a cap. => Tom does not wear a hat.
Tom has no plans. => Tom has no plans for the weekend.
He has no car but he has a red bike. => He has no car but he has a bike.
A man with no hat is running quickly. => A man with no hat is running.
"""

ENTAILED = """
It is not true that John did not come. => John came.
John came. => It is not the case that John did not come.
It is false that nobody came. => Somebody came.
He did not eat any cake. => He ate no cake.
He didn't buy a sofa. => He didn't buy a couch.
"""

CONTRADICTED = """
John likes Mary. => John does not like Mary.
All companies pay dividends. => No companies pay dividends.
No companies pay dividends. => Some big companies pay cash dividends.
All dogs bark. => Not all dogs bark.
There is no animal in the garden. => A dog is in the garden.
Nobody is singing. => A man is singing loudly.
Tom has a red car. => Tom has no car.
He never smokes. => He always smokes.
He is alive. => He is dead.
"""

INDEPENDENT = """
Exactly two boys ran quickly. => Exactly two boys ran.
Most young people like music. => Most people like music.
He is the best tennis player. => He is the best player.
Every tall man ran quickly. => Every man ran.
"""

UNPROVED = """
The dog chased the cat. => The cat chased the dog.
A man is feeding an animal. => An animal is feeding a man.
The tall man saw a woman. => The man saw a tall woman.
He did not come yesterday. => Yesterday he did not come.
There are three dogs. => There are five dogs.
He has two hundred books. => He has two books.
The car is red. => The car is blue.
He is in the living room. => He is in the dining room.
The product is sugar free. => The product is free.
He has a fake gun. => He has a gun.
She is a former senator. => She is a senator.
He is an alleged thief. => He is a thief.
He almost won the race. => He won the race.
He lives in North Korea. => He lives in Korea.
There is a stone lion in the garden. => There is a lion in the garden.
Dumbo is a small elephant. => Dumbo is a small animal.
He may be guilty. => He is guilty.
He may come. => He may not come.
John believes that Mary left. => Mary left.
According to Tom, the bridge is safe. => The bridge is safe.
I wonder whether he has a red car. => I wonder whether he has a car.
Does he have a red car? => Does he have a car?
If it rains, we will stay home. => We will stay home.
Had he studied hard, he would have passed. => Had he studied, he would have passed.
On Sundays nobody works. => Nobody works.
He always sings in the shower. => He always sings.
Small dogs are noisy. => Dogs are noisy.
It is rude to talk loudly. => It is rude to talk.
The price of red wine rose. => The price of wine rose.
He is taller than a small child. => He is taller than a child.
She is good at chess. => She is good.
He ran out of money. => He ran.
All dogs and cats are welcome. => All dogs are welcome.
You may have tea or coffee. => You may have tea.
He did not leave until noon. => He did not leave.
Nobody came but John. => Nobody came.
A few people came. => Few people came.
Some dogs bark. => Some dogs do not bark.
Two men are running. => Two men are not running.
Tom has a car. => Tom has no red car.
Tom did not see the dog. => Tom saw a dog.
He smoked. => He does not smoke.
If it rains, he will come. => If it does not rain, he will come.
He did not say that she left. => He said that she did not leave.
No man is playing. => No cat is playing.
"""


def cases(written):
    pairs = [line.split(" => ") for line in written.strip().splitlines()]
    return pytest.mark.parametrize(("text", "hypothesis"), pairs)


def verdict(logic, text, hypothesis):
    decision = logic.decide(text, hypothesis)
    return None if decision.abstained else decision.label


@cases(ONE_WAY)
def test_entailment_one_way_is_neutral_the_other(logic, text, hypothesis):
    assert verdict(logic, text, hypothesis) == "entailment"
    assert verdict(logic, hypothesis, text) == "neutral"


@cases(ENTAILED)
def test_double_negation_and_equivalence(logic, text, hypothesis):
    assert verdict(logic, text, hypothesis) == verdict(logic, hypothesis, text) == "entailment"


@cases(CONTRADICTED)
def test_contradiction_holds_both_ways(logic, text, hypothesis):
    assert verdict(logic, text, hypothesis) == verdict(logic, hypothesis, text) == "contradiction"


@cases(INDEPENDENT)
def test_neither_follows_from_the_other(logic, text, hypothesis):
    assert verdict(logic, text, hypothesis) == verdict(logic, hypothesis, text) == "neutral"


@cases(UNPROVED)
def test_it_abstains_both_ways(logic, text, hypothesis):
    assert verdict(logic, text, hypothesis) is None
    assert verdict(logic, hypothesis, text) is None


@cases("He really left. => He left.\nHe did not even wave. => He did not wave.")
def test_emphasis_is_not_more_specific(logic, text, hypothesis):
    assert verdict(logic, text, hypothesis) == "entailment"
    assert verdict(logic, hypothesis, text) is None


def test_a_proof_from_universal_dependencies(logic, universal):
    (short, t), (long, h) = (
        universal("No/DET/DT/det/1 dog/NOUN/NN/nsubj/3 is/AUX/VBZ/cop/3 happy/ADJ/JJ/root/-1"),
        universal(
            "No/DET/DT/det/1 dog/NOUN/NN/nsubj/6 in/ADP/IN/case/4 a/DET/DT/det/4 "
            "cage/NOUN/NN/nmod/1 is/AUX/VBZ/cop/6 happy/ADJ/JJ/root/-1"
        ),
    )
    analysed = [AnalysedPair(short, long, t, h), AnalysedPair(long, short, h, t)]
    decisions = logic.predict([Pair(short, long), Pair(long, short)], analysed=analysed)
    assert [(d.label, d.abstained) for d in decisions] == [
        ("entailment", False),
        ("neutral", False),
    ]
