"""The actions that a fighter may take on their turn."""

from typing import Literal

from msgspec import Struct

from lastroll.engine.state import NOBODY
from lastroll.games.running_man.pack import Option
from lastroll.games.running_man.state import Contestant, Show, Stalker


class Move(Struct, frozen=True, omit_defaults=True, gc=False):
    """One action, with the item that it uses and the fighter that it is aimed at.

    A stunt's `item` is the name of a prop, or nothing for one of the contestant's own.
    """

    do: Literal[
        "attack", "rest", "use", "rock", "pick-up", "give", "drop", "set-up", "run", "stunt"
    ]
    item: str = ""
    target: int = NOBODY


REST = Move("rest")
GRAB_ROCK = Move("rock")
RUN = Move("run")


def flies(show: Show, stalker: Stalker) -> bool:
    return stalker.gimmick in show.rules.fliers


def can_run(show: Show, me: Contestant) -> bool:
    if not show.rules.house.run or me.hunter == NOBODY:
        return False
    hunter = show.stalkers[me.hunter]
    wise = hunter.ever_outrun and show.rules.house.run.once
    return not (wise or hunter.outrun or hunter.stunned or flies(show, hunter))


def can_wield(show: Show, me: Contestant, id: str) -> bool:
    item = show.rules.items[id]
    return not item.heals and (me.wind >= item.wind or not item.needs_wind)


def reaches(show: Show, weapon: str, stalker: Stalker) -> bool:
    return not stalker.out_of_reach or show.rules.items[weapon].ranged


def can_set_up(show: Show, stalker: Stalker) -> bool:
    set_up = show.rules.house.set_up
    return set_up is not None and stalker.set_ups < set_up.stacks


def legal_moves(show: Show, me: Contestant) -> list[Move]:
    moves = [REST]
    if show.stalkers:
        moves += _fighting_moves(show, me)
    if "rock" not in me.items:
        moves.append(GRAB_ROCK)
    for id in dict.fromkeys(show.floor):
        moves.append(Move("pick-up", id))
    for id in dict.fromkeys(me.items):
        if show.rules.items[id].heals:
            moves.append(Move("use", id))
        moves += [Move("give", id, one.id) for one in show.living() if one is not me]
        moves.append(Move("drop", id))
    return moves


def _fighting_moves(show: Show, me: Contestant) -> list[Move]:
    house, moves = show.rules.house, []
    weapons = ["fists"] + [id for id in dict.fromkeys(me.items) if can_wield(show, me, id)]
    stunts = [prop.name for prop in show.props] + [""] if house.stunts and me.wind else []
    for stalker in show.stalkers.values():
        for id in weapons:
            if reaches(show, id, stalker):
                moves.append(Move("attack", id, stalker.id))
        for prop in stunts:
            moves.append(Move("stunt", prop, stalker.id))
        if not house.stunts and can_set_up(show, stalker):
            moves.append(Move("set-up", "", stalker.id))
    if can_run(show, me):
        moves.append(RUN)
    return moves


def weapons_of(show: Show, me: Contestant) -> list[str]:
    """In the order found."""
    return [id for id in me.items if not show.rules.items[id].heals]


def is_armed(show: Show, me: Contestant) -> bool:
    return bool(weapons_of(show, me))


def can_only_rest(show: Show, me: Contestant) -> bool:
    """Under our house rules: whether there is nobody to fight or cure, and no weapon to find."""
    if not show.rules.house.brisk or show.stalkers or not is_armed(show, me):
        return False
    cures = any(show.rules.items[id].heals for id in me.items)
    cures = cures and any(one.hp < one.full_hp for one in show.living())
    return not cures and show.rules.bio_coded.issuperset(show.floor)


def open_options(show: Show, me: Contestant, encounter: str) -> dict[int, Option]:
    """A choice's options by their places, less any with a price that cannot be paid.

    Somebody who can pay for none may take any, and pays what they have.
    """
    options = dict(enumerate(show.rules.pack.encounters[encounter].options))
    return {
        at: one
        for at, one in options.items()
        if one.check or (one.steals <= me.luck and one.winds <= me.wind)
    } or options


def stalker_moves(stalker: Stalker) -> list[Move]:
    return [Move("attack", stalker.weapon, stalker.quarry), REST]
