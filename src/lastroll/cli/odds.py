"""`lastroll odds`: an attack, a duel, and the dice of In a Blaze of Glory."""

from typing import Annotated

from typer import Option, Typer

from lastroll.cli.options import AsJson, RulesName, print_json

commands = Typer(
    help="Work out exact odds, from the rules that run the table.", no_args_is_help=True
)

StalkerId = Annotated[str, Option("--stalker", metavar="ID", help="A Stalker, such as giant.")]
Contestant = Annotated[str, Option(metavar="BUILD", help="St,To,Nb,Wi,HP,Lk, as in 7,7,7,6,7,6.")]
Party = Annotated[
    int, Option("--players", metavar="N", help="The party's size, if house rules scale to it.")
]


@commands.command()
def attack(
    stalker: StalkerId,
    contestant: Contestant,
    weapon: Annotated[
        str | None, Option(metavar="ID", help="Attack the Stalker with this, or with fists.")
    ] = None,
    rules: RulesName = "as-written",
    players: Party = 1,
    as_json: AsJson = False,
) -> None:
    """One attack by a Stalker or, with --weapon, on it."""
    from lastroll.lab import MatchUp, report

    held = "fists" if weapon is None else weapon
    match = MatchUp.of(stalker, contestant, held, rules=rules, players=players)
    losses = match.damage_taken() if weapon is None else match.damage_dealt()
    if as_json:
        print_json({**match.assumptions(), "weapon": weapon, "damage": losses})
    else:
        report.show_attack(match, losses, on_stalker=weapon is not None)


@commands.command()
def duel(
    stalker: StalkerId,
    contestant: Contestant,
    weapon: Annotated[str, Option(metavar="ID", help="What the contestant holds.")] = "fists",
    rounds: Annotated[int, Option(metavar="N", help="When to call it undecided.")] = 20,
    rules: RulesName = "as-written",
    players: Party = 1,
    as_json: AsJson = False,
) -> None:
    """One contestant against one Stalker, to the death."""
    from lastroll.lab import MatchUp, report

    match = MatchUp.of(stalker, contestant, weapon, rules=rules, players=players)
    ends = match.duel(rounds)
    if as_json:
        bots = {"bot": "brawler", "stalker_bot": "plain"}
        print_json({**match.assumptions(), **bots, "rounds": rounds, **ends._asdict()})
    else:
        report.show_duel(match, ends, rounds)


@commands.command()
def blaze(rules: RulesName = "as-written", as_json: AsJson = False) -> None:
    """What each die does In a Blaze of Glory, and how long a life lasts."""
    from lastroll.lab import blaze_odds, report

    found = blaze_odds(rules)
    if as_json:
        print_json({**found._asdict(), "rules": found.rules.pack.name})
    else:
        report.show_blaze_odds(found)
