"""Attacks, damage, Wind and death."""

from collections.abc import Sequence

from msgspec import structs

from lastroll.engine.dice import Dice
from lastroll.engine.play import Play
from lastroll.engine.state import GM, NOBODY
from lastroll.games.running_man import events as ev
from lastroll.games.running_man.questions import AddTargets
from lastroll.games.running_man.rolls import TWO_D6, Blow, Check, Damage, Healing
from lastroll.games.running_man.rules import house
from lastroll.games.running_man.rules.luck import roll_with_luck
from lastroll.games.running_man.rules.stalkers import hand_out_stalkers, linger, move_on
from lastroll.games.running_man.state import Contestant, Fighter, Show, Stalker


def attack(show: Show, play: Play, attacker: Fighter, weapon: str, target: Fighter) -> int:
    """Only the target rolls to see if an attack hits. Gives the HP that they lose."""
    item = show.rules.items[weapon]
    blow = blow_from(show, attacker, weapon, target)
    targets = [target]
    if isinstance(attacker, Stalker) and (move := house.wound_up(show, attacker)) and move.everyone:
        targets += [one for one in show.living() if one is not target]
    elif item.blast or item.area:
        targets += _also_caught(show, play, attacker, weapon, target)
    play.emit(ev.Attacked(attacker.id, weapon, _ids(targets)))
    spend_wind(play, attacker, wind_cost(show, attacker, weapon))
    if item.single_use and isinstance(attacker, Contestant) and weapon in attacker.items:
        play.emit(ev.ItemUsedUp(attacker.id, weapon))
    if isinstance(target, Stalker) and target.set_ups:
        play.emit(ev.SetUpsChanged(target.id, 0))
    return strike(show, play, blow, attacker, targets)[0]


def _ids(fighters: Sequence[Fighter]) -> tuple[int, ...]:
    return tuple(one.id for one in fighters)


def blow_from(show: Show, attacker: Fighter, weapon: str, target: Fighter) -> Blow:
    """Damage is Strength plus the weapon's bonus. Dice, or a weapon's Strength, replace yours."""
    item = show.rules.items[weapon]
    amount, penalty = item.bonus, item.dodge
    if item.strength is not None:
        amount += item.strength
    elif item.dice is None:
        amount += attacker.strength + (0 if isinstance(attacker, Stalker) else item.extra_strength)
    if isinstance(attacker, Stalker):
        amount += house.escalation(show, attacker)
        if attacker.signature and (move := house.wound_up(show, attacker)):
            amount += move.damage
            penalty += move.dodge
    elif isinstance(target, Stalker):
        if item.kind:
            amount += house.weak_spot(show, target, item.kind)
        if set_up := show.rules.house.set_up:
            amount += set_up.damage * target.set_ups
            penalty += set_up.dodge * target.set_ups
    dodge = "halves" if item.half_on_dodge else "negates"
    return Blow(weapon, item.dice, amount, dodge, False, attacker.id, penalty)


def as_hazard(show: Show, blow: Blow) -> Blow:
    """Damage that is no attack. Whether Toughness helps against it is one of our rulings."""
    if show.rules.switches.toughness_stops_hazards:
        return blow
    return structs.replace(blow, past_toughness=True)


def wind_cost(show: Show, attacker: Fighter, weapon: str) -> int:
    return 1 if isinstance(attacker, Stalker) else show.rules.items[weapon].wind


def _also_caught(
    show: Show, play: Play, attacker: Fighter, weapon: str, target: Fighter
) -> Sequence[Fighter]:
    item = show.rules.items[weapon]
    if item.blast and isinstance(attacker, Contestant):
        return [one for one in show.stalkers.values() if one is not target]
    if item.blast and show.rules.switches.grenades_catch_everyone:
        return [one for one in show.living() if one is not target]
    if item.area and show.seating.human_gm:
        near = tuple(one.id for one in show.in_play() if one is not attacker and one is not target)
        caught = play.ask(AddTargets(GM, near)).targets if near else ()
        return [show.fighter(id) for id in near if id in caught]
    return ()


def strike(
    show: Show, play: Play, blow: Blow, roller: Fighter, targets: Sequence[Fighter]
) -> list[int]:
    """Land a blow, and give the HP that each target loses.

    Damage dice wait for a dodge that would avoid the blow, but not for one that would halve it.
    """
    avoidable = blow.dodge == "negates"
    hit = _fail_to_dodge(show, play, blow, None, targets) if avoidable else _ids(targets)
    rolled = 0
    if blow.dice and hit:
        damage = Damage(blow.dice, roller.seat, "damage", roller.id, blow, hit)
        (rolled,) = roll_with_luck(show, play, damage)
    in_full = _fail_to_dodge(show, play, blow, rolled, targets) if blow.dodge == "halves" else hit

    losses, dying = [], []
    for target in targets:
        lost = 0
        if target.id in hit:
            halved = target.id not in in_full
            lost = blow.hp_lost(rolled, halved, target.toughness)
            if lost >= fatal_loss(show, target):
                dying.append(target)
            left = max(0, target.hp - lost)
            toughness = 0 if blow.past_toughness else target.toughness
            play.emit(ev.Hurt(target.id, rolled + blow.amount, halved, toughness, lost, left))
            house.rate_hit(show, play, blow, target, lost)
        losses.append(lost)
    if dying:
        _bury(show, play, blow, dying)
    return losses


def _fail_to_dodge(
    show: Show, play: Play, blow: Blow, rolled: int | None, targets: Sequence[Fighter]
) -> tuple[int, ...]:
    why = "save" if blow.dodge == "halves" else "dodge"
    most = rolled if rolled is not None else blow.dice.high if blow.dice else 0
    checks, harmless = [], []
    for one in targets:
        if show.rules.house.brisk and not blow.hp_lost(most, False, one.toughness):
            harmless.append(one.id)  # Nobody rolls to dodge what cannot hurt them.
            continue
        penalty = dodge_penalty(show, blow, one, aimed_at=targets[0].id)
        checks.append(Check(TWO_D6, one.seat, why, one.id, one.nimbleness, penalty, blow, rolled))
    dodged = roll_with_luck(show, play, *checks) if checks else ()
    failed = [check.who for at, check in enumerate(checks) if not dodged[at]]
    return (*failed, *harmless)


def dodge_penalty(show: Show, blow: Blow, fighter: Fighter, aimed_at: int) -> int:
    """Set-ups hinder only the Stalker that was aimed at, and not others in the blast."""
    set_ups = blow.dodge_penalty if fighter.id == aimed_at else 0
    return check_penalty(show, fighter.exhausted) + set_ups


def check_penalty(show: Show, exhausted: bool) -> int:
    return show.rules.pack.fighting.exhaustion if exhausted else 0


def fatal_loss(show: Show, fighter: Fighter) -> int:
    """The fewest HP that it would kill this fighter to lose."""
    return fighter.hp if show.rules.switches.dead_at_zero else fighter.hp + 1


def _bury(show: Show, play: Play, blow: Blow, dead: Sequence[Fighter]) -> None:
    """All fall before any Stalker moves on, so that none picks a quarry who is about to die."""
    cause, killer = blow.cause, ""
    if blow.by != NOBODY:
        attacker = show.fighter(blow.by)
        killer = attacker.name
        cause = attacker.gimmick if isinstance(attacker, Stalker) else cause
    seconds = into_turn(show, play) if any(isinstance(one, Contestant) for one in dead) else 0
    for one in dead:
        if isinstance(one, Stalker):
            kept = one.weapon == "fists" or show.rules.items[one.weapon].natural
            play.emit(ev.StalkerKilled(one.id, blow.by, "" if kept else one.weapon))
        else:
            play.emit(ev.Died(one.id, cause, blow.by, killer, seconds))
        linger(play)
    for one in dead:
        if isinstance(one, Contestant):
            move_on(play, one, show.after(one.id))
    hand_out_stalkers(show, play)


def into_turn(show: Show, play: Play) -> float:
    """The seconds that the live clock has run since this turn began."""
    return round(play.clock() - show.turn_began, 2) if show.pace.clock == "live" else 0


def check(show: Show, play: Play, fighter: Fighter, why: str, target: int) -> bool:
    penalty = check_penalty(show, fighter.exhausted)
    roll = Check(TWO_D6, fighter.seat, why, fighter.id, target, penalty)
    passed: bool = roll_with_luck(show, play, roll)[0]
    return passed


def heal(
    show: Show,
    play: Play,
    roller: Fighter,
    targets: Sequence[Fighter],
    dice: Dice | None,
    amount: int = 0,
) -> None:
    """One roll heals them all, and nobody rises above their starting HP."""
    if show.rules.house.brisk and (most := max(one.full_hp - one.hp for one in targets)) <= (
        amount + (dice.low if dice else 0)
    ):  # The lowest roll would heal them all.
        dice, amount = None, most
    if dice:
        healing = Healing(dice, roller.seat, "healing", roller.id, _ids(targets))
        amount += roll_with_luck(show, play, healing)[0]
    for target in targets:
        if target.hp < target.full_hp:
            play.emit(ev.Healed(target.id, min(amount, target.full_hp - target.hp)))


def spend_wind(play: Play, fighter: Fighter, cost: int) -> None:
    play.emit(ev.WindSpent(fighter.id, max(0, fighter.wind - cost), exhausted_after(fighter, cost)))


def exhausted_after(fighter: Fighter, cost: int) -> bool:
    """Carrying on without enough Wind leaves a fighter exhausted until they next rest."""
    return fighter.exhausted or fighter.wind < cost


def rest(show: Show, play: Play, fighter: Fighter) -> None:
    play.emit(ev.Rested(fighter.id, fighter.wind + wind_regained(show, fighter)))
    if show.rules.house.rest and (hp := hp_regained(show, fighter)):
        play.emit(ev.Healed(fighter.id, hp))


def hp_regained(show: Show, fighter: Fighter) -> int:
    longer = show.rules.house.rest if isinstance(fighter, Contestant) else None
    return min(longer.hp, fighter.full_hp - fighter.hp) if longer else 0


def wind_regained(show: Show, fighter: Fighter) -> int:
    longer = show.rules.house.rest if isinstance(fighter, Contestant) else None
    return min(longer.wind if longer else 1, fighter.full_wind - fighter.wind)


def shock(show: Show, play: Play, holder: Contestant) -> None:
    """A bio-coded weapon hurts any contestant who holds it, however tough."""
    blow = Blow("bio-code", show.rules.pack.fighting.bio_code_shock, 0, "nothing", True)
    strike(show, play, blow, holder, [holder])
