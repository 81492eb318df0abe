"""Stories are for people: names and the table's words, with no ids and no machinery."""

import re

import pytest

from tablescribe.events.entry import Event
from tablescribe.events.types.record import TokenReplaced, Undone
from tablescribe.events.types.rulings import Noted, Ruled
from tablescribe.events.types.sentences import called
from tablescribe.games.card_game.events import Crafted, Mined
from tablescribe.games.kit.chance.requests import Revealed, Shuffled
from tablescribe.games.kit.fixes.actions import CardMoved, CounterSet
from tablescribe.games.kit.stories.nouns import Nouns
from tablescribe.games.kit.stories.teller import Teller
from tablescribe.games.registry import rulesets
from tablescribe.games.survival.events import Hurt, Stocked
from tablescribe.replays.frames import story_in
from tests.support.playing import random_game

NAMES = {"p1": "Ana", "p2": "Bo"}


@pytest.mark.parametrize("name", rulesets())
def test_every_field_that_holds_a_seat_is_among_its_events_people(name):
    """Random play seldom comes to a war, so those that it misses are checked by their fields' names."""
    for event in rulesets()[name].all_events:
        fields = {"seat", "target", "player", "member", "members", "corpse", "sides"} & set(event.__struct_fields__)
        assert fields <= set(event.people), event


def told(name, *events, seats=("p1", "p2"), names=NAMES):
    return Teller(rulesets()[name], seats, names).story(events)


@pytest.mark.parametrize(
    ("name", "events", "story"),
    [
        (
            "card-game",
            [Crafted("p1", "iron-pickaxe", ("iron-3", "wild-2"), 5)],
            "Ana crafts an iron pickaxe for 5 points, paying 3 iron and 2 wild.",
        ),
        (
            "survival",
            [Revealed("basic-monster", "spider", "basic-monster", 0, 0), Shuffled("monster"), Stocked("monster")],
            "A spider appears.",
        ),
        ("survival", [Shuffled("monster"), Stocked("monster")], "The cards are shuffled."),
        ("survival", [Hurt("p1", 2, "the cave-spider")], "Ana loses 2 hearts to the cave spider."),
        ("survival", [Hurt("p1", 1, "p2")], "Ana loses 1 heart to Bo."),
        ("survival", [CardMoved("p2", "a1", "b2")], "Fix: Bo's pawn goes from square a1 to square b2."),
        ("survival", [CounterSet("p1/luck", 2, 0)], "Fix: the count of Ana's luck tokens goes from 0 to 2."),
        ("card-game", [CardMoved("?", "craft-1", "box")], "Fix: an unseen card goes from craft pile 1 to the box."),
        (
            "explorers",
            [Undone((4,), ("back-2 gold-sword+1", "roll 3 4"), "own")],
            "Move 4 is taken back. "
            "Already seen: a gold sword with 1 mob (the back of landscape 2) and a roll of 3 and 4.",
        ),
        ("card-game", [TokenReplaced("seat2")], "The token of Bo is replaced."),
        (
            "card-game",
            [Ruled(7, "floor", "Slow play by p1.", "Jo", "adjustment", "p1", -2)],
            "Jo rules on move 7 under floor, with a score adjustment of -2 for Ana: Slow play by p1.",
        ),
    ],
)
def test_sentences(name, events, story):
    assert told(name, *events) == story


def test_only_seats_become_names_and_a_name_stays_as_it_is_spelt():
    names = {"creeper": "de <b>Vries-2</b>", "2": "creeper"}
    events = Mined("creeper", 2, "wood-2"), Revealed("pile-2", "creeper", "resources", 0, 0), Noted(2, "creeper")
    assert told("card-game", *events, seats=names, names=names) == (
        "de <b>Vries-2</b> mines 2 wood from pile 2. Pile 2 shows a creeper. A note on move 2: creeper"
    )
    assert told("explorers", CardMoved("creeper", "mobs", "box"), seats=names, names=names).startswith("Fix: a creeper")


def test_players_who_would_read_alike_are_told_apart():
    names = {"p1": "Sam", "p2": "sam", "p3": "Player 4", "gone": "Sam"}
    assert list(called(("p1", "p2", "p3", "p4"), names).values()) == [
        "Sam (p1)",
        "sam (p2)",
        "Player 4 (p3)",
        "Player 4 (p4)",
    ]


def test_an_event_that_knows_nothing_of_names_is_told_with_them():
    class Drew(Event, frozen=True):
        seat: str

        def story(self):
            return f"{self.seat} draws."

    assert told("card-game", Drew("p2")) == "Bo draws."


def test_the_cards_of_a_custom_pack_are_english():
    things = [
        "copper-ore",
        "axolotl",
        "axolotl",
        "witch",
        "witch",
        "berry",
        "berry",
        "enderman",
        "enderman",
        "wolf",
        "wolf",
        "compass",
        "nails",
    ]
    assert Nouns(uncounted={"ore"}).several(things) == (
        "copper ore, 2 axolotls, 2 witches, 2 berries, 2 endermen, 2 wolves, a compass and nails"
    )


def test_explorers_tells_each_landscape_once():
    history = random_game("explorers", 2, 1, 200, {}).history
    stories = [story_in(history, entry) for entry in history.entries]
    assert any("reveals new landscapes" in story for story in stories)
    for story in stories:
        places = re.findall(r"(?:Landscape|again, as landscape) (\d)", story)
        assert len(places) == len(set(places)), story
