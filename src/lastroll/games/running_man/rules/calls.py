"""What a person hosting may call for between turns: the improvising that the game leans on."""

from lastroll.engine.dice import Dice, parse_dice
from lastroll.engine.play import Play
from lastroll.engine.state import NOBODY
from lastroll.games.running_man import events as ev
from lastroll.games.running_man.rolls import Blow
from lastroll.games.running_man.rules.fighting import as_hazard, check, strike
from lastroll.games.running_man.rules.stalkers import hand_out_stalkers, send_stalker
from lastroll.games.running_man.state import Call, Contestant, Show


def called_damage(text: str) -> tuple[Dice | None, int]:
    """Dice or a plain number. Raises ValueError."""
    return (None, int(text)) if text.isdecimal() else (parse_dice(text), 0)


def take_call(show: Show, play: Play, call: Call) -> None:
    play.emit(ev.CallTaken(call))
    who = show.fighter(call.who)
    if who not in show.in_play():  # they died while the call was waiting
        return
    if call.do == "check":
        check(show, play, who, call.stat, getattr(who, call.stat))
    elif call.do == "damage":
        dodge = "halves" if call.save else "nothing"
        blow = as_hazard(show, Blow("host", *called_damage(call.damage), dodge))
        strike(show, play, blow, who, [who])
    elif isinstance(who, Contestant):
        if call.do == "send":
            send_stalker(show, play, who, rigged=True)
        elif who.hunter != NOBODY:
            play.emit(ev.StalkerMoved(who.hunter, NOBODY))
            hand_out_stalkers(show, play)
