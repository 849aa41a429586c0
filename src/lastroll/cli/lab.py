"""The lab's commands: `simulate`, `best-build` and `odds`."""

import json
from typing import Annotated, Any

from typer import Option, Typer

from lastroll.cli.app import GameId, RulesName, app

Players = Annotated[int, Option(metavar="N", help="How many are at the table.")]
BotName = Annotated[str, Option("--bot", metavar="NAME", help="The bot in every player's seat.")]
StalkerBot = Annotated[
    str | None, Option(metavar="NAME", help="The bot that runs Stalkers. Default: veteran.")
]
Minutes = Annotated[float | None, Option(metavar="N", help="The show's length. Default: 22.")]
TurnSeconds = Annotated[int | None, Option(metavar="N", help="What a turn costs. Default: 20.")]
Seed = Annotated[int, Option(metavar="N", help="One seed gives one answer.")]
Jobs = Annotated[int | None, Option(metavar="N", help="Processes to use. Default: one a core.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object.")]


def _print_json(answer: dict[str, Any]) -> None:
    print(json.dumps(answer, indent=2, default=str))


@app.command()
def simulate(
    game: GameId,
    rules: RulesName = "as-written",
    players: Players = 4,
    build: Annotated[
        str | None,
        Option(
            "--build",
            metavar="BUILD",
            help="Every contestant's St,To,Nb,Wi,HP,Lk. Default: the first ready-made build.",
        ),
    ] = None,
    bot: BotName = "veteran",
    stalker_bot: StalkerBot = None,
    minutes: Minutes = None,
    turn_seconds: TurnSeconds = None,
    games: Annotated[int, Option(metavar="N", help="How many games to play.")] = 2000,
    seed: Seed = 0,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Have bots play many games, and report how they went."""
    from lastroll import lab
    from lastroll.lab import report

    trial = lab.Trial.of(
        game,
        rules=rules,
        players=players,
        build=build,
        bot=bot,
        stalker_bot=stalker_bot,
        minutes=minutes,
        turn_seconds=turn_seconds,
    )
    with report.progress_bar("Simulating", games) as progress:
        figures = lab.simulate(trial, games, seed=seed, jobs=jobs, progress=progress)
    if as_json:
        _print_json(figures.as_json())
    else:
        report.show_figures(figures)


@app.command()
def best_build(
    rules: RulesName = "as-written",
    players: Players = 4,
    bot: BotName = "veteran",
    stalker_bot: StalkerBot = None,
    minutes: Minutes = None,
    turn_seconds: TurnSeconds = None,
    games: Annotated[
        int | None,
        Option(metavar="N", help="Shows to spend on it. Default: under a minute's worth."),
    ] = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Search for the Running Man build that survives most often."""
    from lastroll import lab
    from lastroll.lab import builds, report

    trial = lab.Trial.of(
        "running-man",
        rules=rules,
        players=players,
        bot=bot,
        stalker_bot=stalker_bot,
        minutes=minutes,
        turn_seconds=turn_seconds,
    )
    with report.progress_bar("Searching", games or builds.default_games(players)) as progress:
        best = lab.best_build(trial, games, seed=seed, jobs=jobs, progress=progress)
    if as_json:
        _print_json(best.as_json())
    else:
        report.show_best_build(best)


odds = Typer(help="Work out exact odds, from the rules that run the table.", rich_markup_mode=None)
app.add_typer(odds, name="odds")

StalkerId = Annotated[str, Option("--stalker", metavar="ID", help="A Stalker, such as giant.")]
Contestant = Annotated[str, Option(metavar="BUILD", help="St,To,Nb,Wi,HP,Lk, as in 7,7,7,6,7,6.")]
Party = Annotated[
    int, Option("--players", metavar="N", help="The party's size, if house rules scale to it.")
]


@odds.command()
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
        _print_json({**match.assumptions(), "weapon": weapon, "damage": losses})
    else:
        report.show_attack(match, losses, on_stalker=weapon is not None)


@odds.command()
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
        _print_json({**match.assumptions(), **bots, "rounds": rounds, **ends._asdict()})
    else:
        report.show_duel(match, ends, rounds)


@odds.command()
def blaze(rules: RulesName = "as-written", as_json: AsJson = False) -> None:
    """What each die does In a Blaze of Glory, and how long a life lasts."""
    from lastroll.lab import blaze_odds, report

    found = blaze_odds(rules)
    if as_json:
        _print_json({**found._asdict(), "rules": found.rules.pack.name})
    else:
        report.show_blaze_odds(found)
