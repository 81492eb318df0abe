import os
import subprocess
from collections import Counter

import pytest

from tablescribe.games.kit.chance.dealer import Dealer, Stream
from tablescribe.games.kit.chance.decks import Deck
from tablescribe.games.kit.chance.requests import Burial, Revealed, Shuffled
from tests.support.serving import TABLESCRIBE

DEMO = Shuffled("demo", tuple("abcdefgh"))


def test_published_vectors():
    assert Dealer("tablescribe").order(DEMO, 0) == tuple("fhbdgeca")
    assert Dealer("tablescribe").dice(0, 2) == (2, 5)


def test_a_seed_is_taken_in_nfc():
    assert Dealer("caf\u00e9").order(DEMO, 0) == Dealer("cafe\u0301").order(DEMO, 0) != Dealer("cafe").order(DEMO, 0)


def test_below_skips_words_that_would_bias_it():
    stream = Stream("", "")
    stream._words = iter([2**32 - 4, 2**32 - 5])
    assert stream.below(6) == 5


def test_a_buried_card_lies_only_in_its_range():
    shuffled = Shuffled("demo", tuple("abcdefgh"), buried=Burial("x", 2, 3))
    assert set(Counter(Dealer(str(seed)).order(shuffled, 0).index("x") for seed in range(60))) == {2, 3, 4}


def test_taking_a_card_closes_the_gap():
    deck = Deck(DEMO, (Revealed("top", "f", "demo", 0, 0),), (("b", 1),))
    assert [Dealer("tablescribe").card(deck, 0, index) for index in range(7)] == list("fhdgeca")
    assert sorted(deck.possible(1)) == list("acdegh")


@pytest.mark.slow
def test_the_same_game_under_any_hash_seed():
    from tablescribe.games.registry import rulesets

    for name in rulesets():
        command = [TABLESCRIBE, "simulate", name, "--players", "3", "--seed", "7"]
        first, second = (subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12")
        assert first == second
