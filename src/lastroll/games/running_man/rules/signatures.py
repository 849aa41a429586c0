"""What a Stalker's triggers set off: its one signature move, and its powers. Both are ours."""

from lastroll.engine.play import Play
from lastroll.games.running_man import events as ev
from lastroll.games.running_man.moves import weapons_of
from lastroll.games.running_man.pack import Power, Signature, Trigger
from lastroll.games.running_man.rules import effects
from lastroll.games.running_man.rules.fighting import attack
from lastroll.games.running_man.rules.house import wind_up
from lastroll.games.running_man.state import Contestant, Show, Stalker


def after_acting(
    show: Show, play: Play, stalker: Stalker, quarry: Contestant, lost: int | None, wounded: bool
) -> None:
    """It winds up only as its own turn ends, so its quarry always has an action to answer with."""
    if stalker.id in show.stalkers and not show.time_up:
        triggers = turn_triggers(lost, wounded)
        _use_powers(show, play, stalker, quarry, triggers, lost or 0)
        if stalker.id in show.stalkers:
            wind_up(show, play, stalker, *triggers)


def turn_triggers(lost: int | None, wounded: bool) -> list[Trigger]:
    """Those of a turn in which its quarry `lost` so many HP, or with None was not attacked."""
    triggers: list[Trigger] = [] if lost is None else ["hits" if lost else "misses"]
    if wounded:
        triggers.append("wounded")
    return triggers


def unleash(show: Show, play: Play, stalker: Stalker, move: Signature) -> int:
    """Gives the HP that its quarry loses."""
    quarry, lost = show.contestants[stalker.quarry], 0
    play.emit(ev.SignatureStaged(stalker.id, "striking"))
    for _ in range(move.attacks):
        if quarry.alive:
            lost += attack(show, play, stalker, stalker.weapon, quarry)
    play.emit(ev.SignatureStaged(stalker.id, "spent"))
    if lost:
        effects.feed(show, play, move, stalker, lost)
        effects.rob(show, play, move, [quarry], stalker.id)
    return lost


def use_due_powers(show: Show, play: Play) -> None:
    """Those of Stalkers that have arrived or died. Using them makes no more due."""
    while show.due:
        due = show.due[0]
        play.emit(ev.Triggered())
        stalker = show.stalkers.get(due.stalker) or show.retired[due.stalker]
        if due.when == "dies" or (stalker.id in show.stalkers and not show.time_up):
            _use_powers(show, play, stalker, show.contestants[due.target], [due.when], 0)


def _use_powers(
    show: Show, play: Play, stalker: Stalker, target: Contestant, triggers: list[Trigger], lost: int
) -> None:
    for at, power in enumerate(show.rules.powers.get(stalker.gimmick, ())):
        if power.when not in triggers:
            continue
        victims = effects.caught(show, power, target)
        if _does_anything(show, power, stalker, victims):
            play.emit(ev.PowerUsed(stalker.id, at, target.id))
            blow = effects.blow_of(show, power, by=stalker.id)
            taken = effects.hurt(show, play, blow, stalker, victims)
            effects.feed(show, play, power, stalker, taken + (lost if power.when == "hits" else 0))
            effects.rob(show, play, power, victims, stalker.id)


def _does_anything(show: Show, power: Power, stalker: Stalker, victims: list[Contestant]) -> bool:
    if (power.heals or power.drains) and stalker.hp < stalker.full_hp:
        return True
    return any(
        power.hurts
        or (power.steals and one.luck)
        or (power.winds and one.wind)
        or (power.disarms and weapons_of(show, one))
        for one in victims
    )
