"""What the table is told."""

from collections import Counter

import pytest

from lastroll.engine.state import TimeUp
from lastroll.games.running_man import GAME
from lastroll.games.running_man.moves import REST, Move
from lastroll.games.running_man.narration import Broadcast as Host
from tests.evening import Evening
from tests.running_man.scenes import (
    DODGED,
    FIRST,
    FRAIL,
    HIT,
    QUIET,
    SOFT,
    USUAL,
    Broadcast,
    aside,
    hit,
    luck,
    offered,
    on_air,
    set_up_rules,
    simulated,
    step,
    swing,
)
from tests.scripted import Scripted


def told(show, dice, answers=(), host=None):
    """The settled lines of one step."""
    host, lines = host or Host(0), []

    class Telling(Scripted):
        def emit(self, event):
            super().emit(event)
            lines.extend(host.tell(event, show))

    step(show, dice, answers, driver=Telling)
    return [line for line in lines if line.tone != "rolling"]


def facts(*script, **host):
    return [line.text for line in told(*script, **host) if line.tone != "voice"]


def test_an_attack_is_told_with_all_its_arithmetic():
    show = on_air("7,5,7,6,9,6", hunted_by="bomber")
    assert facts(
        show, [(3, 4), (6, 3, 2, 1), (4, 5)], [REST, swing(show), luck(0, "save", -2)]
    ) == [
        "Ann, encounter: 3 + 4 = 7. All quiet.",
        "Ann rests. Wind 6 of 6.",
        "The Bomber attacks Ann with the grenades.",
        "The Bomber, damage: 6 + 3 + 2 + 1 = 12.",
        "Ann spends 2 Luck: their 9 becomes 7.",
        "Ann, dodge for half: 4 + 5, −2 Luck from Ann = 7, needing 7 or under. Half damage.",
        "Ann loses 1 HP: 12, halved 6, − Toughness 5 = 1. Down to 8.",
    ]


def test_a_roll_keeps_who_why_faces_target_modifiers_and_outcome():
    show = on_air(USUAL, USUAL, hunted_by="giant")
    show.contestants[0].exhausted = True
    lines = told(show, [QUIET, DODGED, (2, 4)], [hit(), luck(1, "dodge", 1), swing(show)])
    note = [line.roll for line in lines if line.roll][-1]
    assert (note.who, note.why, note.faces, note.total) == ("Ann", "dodge", (2, 4), 8)
    assert (note.target, note.modifiers, note.outcome) == ("7 or under", "+2 penalty", "hit")
    assert "Bo spends 1 Luck: The Giant’s 2 becomes 3." in [line.text for line in lines]


def test_luck_is_a_highlight_only_when_it_is_lavish_or_meddles():
    def claim(seat, points):
        show = on_air(USUAL, USUAL, hunted_by="giant")
        lines = told(show, [QUIET, (4, 4)], [REST, swing(show), luck(seat, "dodge", -points)])
        return next(line.moment for line in lines if line.tone == "luck")

    assert [claim(0, 2), claim(0, 3), claim(1, 1)] == [0, 3, 3]


def test_house_rules_show_their_numbers_and_are_not_labelled_in_the_story():
    show = on_air(SOFT, hunted_by="giant", rules=set_up_rules())
    first = facts(show, [QUIET, HIT], [Move("set-up", "", FIRST), swing(show)])
    assert "Ann sets up The Giant." in first
    assert "The Giant attacks Ann bare-handed, at −3 damage." in first
    second = facts(show, [QUIET, HIT], [hit(), REST])
    assert "Ann attacks The Giant bare-handed, at +3 damage from 1 set-up." in second


def test_a_rigged_entrance_says_so_and_a_hosts_call_does_not():
    assert facts(on_air(rules=set_up_rules()), [QUIET], [REST])[-1].endswith(": rigged.")
    show = on_air(human=True)
    aside(show, "send-stalker", {"who": 0})
    assert facts(show, [], ["olympian"]) == ["Gold Standard (The Olympian) comes for Ann."]


def test_exhaustion_is_told_once_until_the_next_rest():
    show, host = on_air("7,7,7,0,7,6", hunted_by="giant"), Host(0)
    turns = [([QUIET, DODGED], [hit(), REST])] * 2 + [([QUIET], [REST, REST])]
    said = [facts(show, *turn, host=host) for turn in (*turns, turns[0])]
    assert ["is exhausted" in "".join(lines) for lines in said] == [True, False, False, True]


def test_entrances_kills_and_deaths_get_cards_in_the_stalkers_own_words():
    show = on_air(FRAIL, pool=["giant"])
    entrance, death = (
        line.card for line in told(show, [2, HIT], [REST, hit(target=0)]) if line.card
    )
    giant = show.rules.pack.stalkers["giant"]
    names = {"name": "Ann", "stalker": entrance.title}
    assert entrance.text in [line.format(**names) for line in giant.entrances]
    assert death.text in [line.format(**names) for line in giant.kills]
    show = on_air("40,7,7,6,7,6", hunted_by="giant")
    (down,) = (line.card for line in told(show, [QUIET, HIT], [hit()]) if line.card)
    assert down.text in [line.format(name="Ann", stalker="The Giant") for line in giant.obituaries]


def test_the_patter_knows_the_time_left_and_who_is_hurt():
    show = on_air(USUAL, USUAL)
    show.turns, show.airtime, show.contestants[1].hp = 5, 100, 2
    patter = told(show, [QUIET], [REST])[-1].text
    assert all(part in patter for part in ("Bo", "2 HP", "20:00"))


@pytest.mark.parametrize(
    ("kind", "answer", "text"),
    [
        ("edit", {"who": 0, "number": "luck", "value": 2}, "Edited: Ann’s Luck, from 6 to 2."),
        ("edit-clock", {"seconds": -30}, "Edited: 30 seconds cut from the clock."),
        ("reach", {"who": FIRST}, "The Burner is out of reach."),
    ],
)
def test_the_table_is_told_of_every_edit(kind, answer, text):
    show = on_air(hunted_by="burner", human=True)
    question = offered(show)[kind]
    (event,) = question.events(question.read(answer, show), show)
    assert [line.text for line in Host(0).tell(event, show)] == [text]


def test_a_call_is_told_with_its_reason():
    show = on_air(human=True)
    aside(show, "call-check", {"who": 0, "stat": "nimbleness", "why": "A pit opens"})
    assert facts(show, [(2, 6)]) == [
        "The Host calls for a check of Ann’s Nimbleness: “A pit opens”",
        "Ann, Nimbleness check: 2 + 6 = 8, needing 7 or under. Failed.",
    ]


def test_the_buzzer_is_announced():
    assert [line.text for line in Host(0).tell(TimeUp(), on_air())] == ["The buzzer!"]


class Counting(Host):
    """Counts lines as they stand in the pack, before any name makes two of them differ."""

    def __init__(self, seed):
        super().__init__(seed)
        self.heard = Counter()

    def fresh(self, deck, lines):
        line = super().fresh(deck, lines)
        self.heard[line or (deck if lines else "")] += 1
        return line


class Counted(Broadcast):
    def __init__(self, *table):
        super().__init__(*table)
        self.host = Counting(self.host.seed)


@pytest.mark.parametrize("rules", GAME.pack_names())
@pytest.mark.parametrize("players", [1, 4, 8])
def test_no_line_is_said_twice_and_no_common_deck_runs_out(players, rules):
    for seed in range(9):
        bot = ("veteran", "brawler", "random")[seed % 3]
        play = simulated(players, seed, bot, build=None, driver=Counted, rules=rules)
        heard = play.host.heard
        assert max(count for line, count in heard.items() if " " in line) == 1
        assert not heard.keys() & {"scenery", "standoff", "introduction", "entrance", "kill"}
        assert not [line.text for line in play.lines if "{" in line.text or not line.text]


@pytest.mark.parametrize("rules", GAME.pack_names())
@pytest.mark.parametrize(("people", "bots"), [(1, 2), (4, 0), (8, 0)])
def test_a_show_has_800_to_2500_spoken_words(people, bots, rules):
    evening, lines = Evening(people="ABCDEFGH"[:people], bots=bots, rules=rules, talk=True), []
    evening.table.on_change = lines.extend
    evening.play()
    assert 800 <= sum(len(line.spoken.split()) for line in lines) <= 2500
    assert not [line for line in lines if line.spoken and (line.roll or "=" in line.spoken)]
