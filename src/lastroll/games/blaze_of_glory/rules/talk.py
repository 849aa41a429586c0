"""When the squad talks: questions for one player, halts for all, cheers and medals.

Each opens one of the engine's rounds, which later steps run. Questions go round evenly.
"""

from lastroll.engine import talk
from lastroll.engine.play import Play, draw, one_of
from lastroll.engine.state import NOBODY, Round
from lastroll.games.blaze_of_glory import events as ev
from lastroll.games.blaze_of_glory.rules.picks import least_used, several_of
from lastroll.games.blaze_of_glory.state import NO_ONE, Beat, Operation, Scene

CHEERS = ("Cheer it", "Save our cheers")
MEDALS_TO_CHOOSE_FROM = 3
BEATS_TO_A_QUESTION = 3  # for a lone player, or in a short mission


def carry_on(state: Operation, play: Play, round: Round) -> None:
    """One step of the open round."""
    if (winner := talk.step(state, play)) is None:
        return
    if round.topic == "medal":
        play.emit(ev.Decorated(round.options[winner]))
    elif round.topic == "cheers" and winner == 0 and round.speakers[0] in state.intents:
        play.emit(ev.Cheered(round.speakers[0]))
    play.ask_any(())


def _can_vote(state: Operation) -> bool:
    return state.talk and len(state.people()) > 1


def for_cheers(state: Operation, play: Play, plan: ev.Approached) -> bool:
    """Put a plan to the room, if there is one."""
    if asks := _can_vote(state):
        _put_to_the_others(play, plan.seat, "cheers", CHEERS)
    return asks


def for_a_medal(state: Operation, play: Play, seat: int) -> None:
    given = [blaze.medal for blaze in state.fallen]
    medals = [medal for medal in state.rules.pack.medals if medal not in given]
    if _can_vote(state) and len(medals) >= MEDALS_TO_CHOOSE_FROM:
        options = several_of(state, play, medals, MEDALS_TO_CHOOSE_FROM, "medal")
        _put_to_the_others(play, seat, "medal", tuple(medals[at] for at in options))


def _put_to_the_others(play: Play, seat: int, topic: str, options: tuple[str, ...]) -> None:
    """A vote on what one player has just done, which stands for their answer."""
    play.emit(talk.Invited(topic, "", (seat,), options=options))
    play.emit(talk.Answered(seat, ""))
    play.emit(talk.ReadOut(seat))


def has_time(state: Operation) -> bool:
    """Whether the squad may talk after a beat.

    Not while others wait to roll, nor at the drop zone, with a first sight about to be told.
    """
    return state.talk and not state.beat and not (state.scene and state.scene.role == "drop")


def about_beat(state: Operation, play: Play, beat: Beat, cost: bool) -> None:
    """Somebody else tells the cost, speaks for the squadmate, or says what they think of them."""
    is_every_beat = len(state.people()) > 1 and state.pace.length != "short"
    if is_every_beat or state.beats % BEATS_TO_A_QUESTION == 0:
        _about_mate(state, play, beat.seat, beat.mate, cost)


def _about_mate(state: Operation, play: Play, actor: int, mate: int, cost: bool = False) -> None:
    if mate == NO_ONE or not (listeners := _least_asked(state, actor)):
        return
    bonds = [at for at, one in enumerate(state.bonds) if one.mate == mate and one.seat in listeners]
    bond = one_of(play, bonds, "listener") if bonds else None
    seat = one_of(play, listeners, "listener") if bond is None else state.bonds[bond].seat
    if mate not in state.living:
        decks = ["mourned"]
    elif bond is not None:
        felt = state.bonds[bond]
        own = felt.life == state.agents[seat].life
        decks = [("loved" if felt.loves else "hated") if own else "inherited", "stranger"]
    elif actor == NOBODY:
        decks = ["stranger"]
    else:
        decks = ["cost" if cost else draw(play, ("as_mate", "stranger"), "question"), "stranger"]
    if deck := next((deck for deck in decks if state.unasked(deck)), ""):
        agent = state.agents[actor].name if actor != NOBODY else ""
        _ask(state, play, deck, seat, mate, bond, agent)


def about_gimmick(state: Operation, play: Play, scene: Scene, beat: Beat) -> None:
    """Ask how it was done, unless it is too late for the others to catch up on questions."""
    if scene.on_route or beat.seat in _least_asked(state):
        _ask(state, play, "gimmick", beat.seat, beat.mate, agent=state.agents[beat.seat].name)
    else:
        about_beat(state, play, beat, cost=False)


def about_blaze(state: Operation, play: Play, actor: int) -> None:
    is_wanted = has_time(state) and state.pace.length != "short"
    if is_wanted and (listeners := _least_asked(state, actor)):
        _ask(state, play, "blaze", one_of(play, listeners, "listener"), agent=state.fallen[-1].name)


def first_sight(state: Operation, play: Play) -> None:
    """A place is its inventor's, so they say what the squad sees first."""
    if (inventor := state.places[state.at].seat) != NOBODY:
        _ask(state, play, "first_sight", inventor)


def halt(state: Operation, play: Play) -> None:
    """A question for everybody, about the last to die here if anybody has."""
    if not state.talk:
        return
    blazed = [blaze.name for blaze in state.fallen if blaze.place == state.at]
    lost = [
        at
        for at, mate in enumerate(state.squad)
        if mate.status == "dead" and mate.fell_at == state.at
    ]
    # Somebody dies nearly everywhere, and a night of wakes would be a funeral.
    wakes, halts = (len(state.heard.get(deck, ())) for deck in ("wake", "halt"))
    if (blazed or lost) and wakes <= halts and state.unasked("wake"):
        mate, agent = (NO_ONE, blazed[-1]) if blazed else (lost[-1], "")
        _ask(state, play, "wake", NOBODY, mate, agent=agent)
    else:
        _ask(state, play, "halt", NOBODY)


def on_the_way_home(state: Operation, play: Play) -> bool:
    """Ask a question of somebody who has had too few. False once nobody has."""
    most = max((state.spoken[seat] for seat in state.people()), default=0)
    behind = [seat for seat in _least_asked(state) if state.spoken[seat] < most - 1]
    return bool(behind) and _ask(state, play, "homeward", behind[0])


def take_cue(state: Operation, play: Play) -> None:
    cued = state.cued
    play.emit(ev.Cued(""))
    if cued == "first_sight":
        first_sight(state, play)
    elif cued == "halt":
        halt(state, play)
    else:
        _about_mate(state, play, NOBODY, least_used(state, play))


def _least_asked(state: Operation, actor: int = NOBODY) -> list[int]:
    """Bots have nothing to say, so a lone person is asked even after their own beat."""
    present = state.people() if state.talk else []
    listeners = [seat for seat in present if seat != actor] or present
    fewest = min((state.spoken[seat] for seat in listeners), default=0)
    return [seat for seat in listeners if state.spoken[seat] == fewest]


def _ask(
    state: Operation,
    play: Play,
    deck: str,
    seat: int,
    mate: int = NO_ONE,
    bond: int | None = None,
    agent: str = "",
) -> bool:
    """Ask one seat, or with NOBODY all. Silence is better than the same question twice."""
    speakers = tuple(each for each in state.people() if seat in (each, NOBODY))
    if not (state.talk and speakers and (lines := state.unasked(deck))):
        return False
    stock = state.rules.questions[deck]
    line = one_of(play, state.past.freshest(lines, stock.__getitem__), "question")
    question = stock[line]
    play.emit(ev.AskedAloud(seat, deck, line, mate, bond, agent))
    play.emit(talk.Invited(deck, question, speakers, state.rules.pack.answers.get(question, ())))
    return True
