"""Talk at a table: people answer and vote, the Host remembers, and a line can be struck."""

import pytest

from lastroll.engine import talk
from lastroll.engine.records import Input
from lastroll.engine.state import Quote, Seating, State
from lastroll.tables import answering
from lastroll.tables.history.journal import Entry, fingerprint, records_in, standing
from lastroll.tables.history.recap import as_markdown, recap
from lastroll.tables.saves.save_file import read_save
from tests.evening import OWNER, Evening, download
from tests.games import GAMES
from tests.scripted import Scripted

FOUR = ("Ann", "Bo", "Cy", "Dee")


def story(evening):
    return recap(evening.game, evening.rules, evening.header, evening.journal.entries())


def text(evening):
    return "\n".join(line.text for line in story(evening).lines)


def boasting(people=FOUR, **plan):
    evening = Evening(people=people, talk=True, **plan)
    return evening.play(until=lambda: evening.offered(people[0], "speak"))


def say(evening, **words):
    for who, said in words.items():
        evening.do(who, "speak", {"words": said})


def in_a_round(people, *, bots=(), heard=(), **invitation):
    """The seats in `heard` have answered aloud."""
    seating = Seating(tuple(range(people)), FOUR[:people], bots)
    state = State(rules=GAMES["running-man"].rules(), seating=seating)
    talk.Invited("boast", "Well?", **invitation).apply(state)
    state.round.answers, state.round.read = dict.fromkeys(heard, ""), list(heard)
    return state


@pytest.mark.parametrize("people", [FOUR[:1], FOUR[:2], FOUR])
@pytest.mark.parametrize("rules", ["as-written", "prime-time"])
def test_everybody_is_invited_four_times_and_every_crime_comes_back(people, rules):
    evening, invited, voted = Evening(people=people, bots=2, talk=True, rules=rules).start(), [], []
    while not evening.state.over:
        who, prompt = evening.awaited()[0]
        invited += [who] if prompt.get("talk") else []
        voted += [who] if prompt["kind"] == "cast-vote" else []
        evening.send(who, prompt)
    assert evening.state.breaks == 4
    assert all(invited.count(who) >= 4 for who in people)
    assert len(people) > 1 or not voted
    after = text(evening).partition("The boom-tube fires")[2]
    assert all(
        evening.state.contestants[evening.view(who)["you"]["seats"][0]].crimes in after
        for who in people
    )
    assert len(set(evening.state.sectors)) == 4


@pytest.mark.parametrize("seed", range(3))
def test_talk_changes_no_roll_as_written(seed):
    quiet, loud = (Evening(people=FOUR, seed=seed, talk=talk).play() for talk in (False, True))
    assert story(quiet).rolls == story(loud).rolls
    # Only the awards differ, as some are for what was said.
    endings = [evening.view(OWNER)["ending"] | {"awards": None} for evening in (quiet, loud)]
    assert endings[0] == endings[1]
    kinds = {
        r.key.partition("/")[0] for r in records_in(quiet.journal.entries()) if isinstance(r, Input)
    }
    assert not kinds & {"speak", "cast-vote"}


def test_answers_are_secret_until_all_are_in_and_nobody_votes_for_their_own():
    evening = boasting()
    say(evening, Ann="I am unkillable", Bo="", Cy="Mum, look away!")
    assert "unkillable" not in str([evening.view(who) for who in ("Dee", OWNER, evening.watcher)])
    evening.do("Dee", "speak", {"silent": True})
    labels = [
        choice["label"] for choice in evening.offered("Cy", "cast-vote")[0]["form"]["choices"]
    ]
    assert labels == ["Ann: “I am unkillable”", "Bo"]
    for who, choice in zip(FOUR, (2, 0, 0, 0), strict=True):
        evening.do(who, "cast-vote", choice)
    assert "Best answer: Ann, with “I am unkillable”" in text(evening)
    assert text(evening.play()).count("I am unkillable") >= 3  # read, crowned, and thrown back


def test_there_is_no_ballot_until_every_answer_is_read_out_or_with_only_one_answer():
    names = dict(enumerate(FOUR))
    round = in_a_round(3, speakers=(0, 1, 2), heard=(0, 1)).round
    assert talk.ballot(round, names) == {0: "Ann", 1: "Bo"}
    round.answers[2] = "Mine is still to come"
    assert talk.ballot(round, names) == {}
    assert talk.ballot(in_a_round(3, speakers=(0,), heard=(0,)).round, names) == {}


@pytest.mark.parametrize(
    ("people", "round", "voters"),
    [
        pytest.param(2, {"options": ("Yes", "No")}, [0, 1], id="only a vote"),
        pytest.param(1, {"options": ("Yes", "No")}, [], id="alone"),
        pytest.param(3, {"speakers": (0, 1), "heard": (0, 1)}, [2], id="two answers"),
    ],
)
def test_people_vote_only_in_company_and_with_a_choice_to_make(people, round, voters):
    assert [vote.seat for vote in talk.voters(in_a_round(people, **round))] == voters


def test_a_round_does_not_wait_for_a_speaker_whose_seat_a_bot_has_taken():
    state = in_a_round(2, bots=(1,), speakers=(0, 1), heard=(0,))
    talk.step(state, Scripted(state))
    assert state.round is None


def test_each_speaker_is_suggested_a_different_answer():
    state = in_a_round(3, speakers=(0, 1, 2), ideas=("A", "B", "C"))
    assert [talk.ideas_for(seat, state)[0] for seat in range(3)] == ["A", "B", "C"]


def test_nobody_is_suggested_what_has_been_said_already():
    evening = boasting()
    ideas = talk.ideas_for(0, evening.state)
    evening.state.quotes.append(Quote(1, "boast", ideas[0]))
    assert talk.ideas_for(0, evening.state) == ideas[1:]


def test_a_timer_puts_no_words_in_anybodys_mouth_but_keeps_their_own():
    evening = boasting(idle_seconds=60)
    (prompt,) = evening.offered("Bo", "speak")
    answering.keep_draft(
        evening.table, evening.table.member("Bo"), prompt["id"], {"words": "Half a"}
    )
    evening.wait(46)
    assert [(quote.seat, quote.words) for quote in evening.state.quotes] == [(1, "Half a")]
    assert evening.state.on_air


def test_the_live_clock_stands_still_for_a_break():
    evening = Evening(people=FOUR, talk=True, clock="live").start()
    evening.play(until=lambda: evening.offered("Ann", "turn")).wait(400)
    evening.play(until=lambda: evening.offered("Ann", "speak"))
    left = evening.view("Ann")["state"]["clock"]["left"]
    evening.wait(3000)
    clock = evening.play(until=lambda: evening.offered("Bo", "turn")).view("Ann")["state"]["clock"]
    assert clock["left"] == left == pytest.approx(920, abs=1)
    assert clock["since"] == pytest.approx(evening.table.elapsed, abs=0.1)


def test_a_latecomer_can_be_asked_to_vote_before_they_have_a_contestant():
    evening = boasting()
    evening.join("Late")
    evening.do(OWNER, "admit", {"as": "player"})
    say(evening, **dict.fromkeys(FOUR, ""))
    assert {"build", "cast-vote"} <= {prompt["kind"] for prompt in evening.offered("Late")}


def test_the_x_card_drops_the_invitation_unread():
    evening = boasting()
    say(evening, Ann="Something awful")
    evening.do("Bo", "x-card")
    evening.do(OWNER, "resume")
    assert evening.offered("Ann", "turn")
    assert "Something awful" not in text(evening.play())


def test_turning_talk_off_drops_the_open_invitation():
    evening = boasting()
    evening.do(OWNER, "settings", {"talk": False})
    assert evening.offered("Ann", "turn")


def test_a_person_hosting_cues_a_break_or_has_none():
    evening = Evening(people=FOUR, talk=True, gm="human", clock="paced").start()
    evening.play(until=lambda: evening.state.turns > 20)
    assert not evening.state.breaks
    (notes,) = evening.offered(OWNER, "cue-up")
    assert evening.state.sector.props[0].name in notes["form"]["text"]
    evening.send(OWNER, notes, "confession")
    evening.play(until=lambda: evening.offered("Ann", "speak"))
    assert evening.state.contestants[0].crimes in evening.offered("Ann", "speak")[0]["form"]["text"]


@pytest.mark.parametrize("paused", [False, True])
def test_a_struck_line_is_gone_from_screens_the_recap_callbacks_and_the_save(paused):
    evening = boasting()
    say(evening, Ann="Rudeword", Bo="rest", Cy="Fine", Dee="Fine too")
    evening.do("Ann", "cast-vote", 1)
    if paused:
        evening.do(OWNER, "pause")
    assert not evening.offered("Bo", "strike")
    for words in ("Rudeword", "rest"):  # The second is also the name of a move.
        evening.do(OWNER, "strike", {"words": words})
    evening.restart()
    evening.do(OWNER, "resume")
    assert "Rudeword" not in str([evening.view(who) for who in (*FOUR, OWNER)])
    evening.play()
    save = download(evening.table, evening.table.member("Bo"))
    assert "Rudeword" not in as_markdown(story(evening)) + save.decode()
    assert "“Fine”" in text(evening) and "rules have changed" not in text(evening)
    assert not read_save(save, GAMES, "save").warning


def test_striking_a_line_leaves_a_number_that_reads_the_same():
    typed = Entry(1, records=[Input("speak", {"words": "3", "luck": 3}), talk.Answered(0, "3")])
    first, _ = standing([typed, Entry(2, struck=fingerprint("3"))])
    assert first.records == [Input("speak", {"words": "", "luck": 3}), talk.Answered(0, "")]


@pytest.mark.parametrize(
    ("game", "field"), [("running-man", "crimes"), ("blaze-of-glory", "why_favourite")]
)
def test_what_is_typed_in_set_up_can_be_struck_in_either_game(game, field):
    evening = Evening(game, minutes=3)
    while not (
        forms := [p for p in evening.view("Ann")["prompts"] if field in str(p["suggestion"])]
    ):
        evening.send(*evening.awaited()[0])
    evening.send("Ann", forms[0], forms[0]["suggestion"] | {field: "Rudeword"})
    assert "Rudeword" in text(evening.play())
    evening.do(OWNER, "strike", {"words": "Rudeword"})
    assert "Rudeword" not in str(evening.view(OWNER)) + as_markdown(story(evening))
