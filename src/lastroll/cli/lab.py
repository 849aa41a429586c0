"""The commands that have bots play: `simulate` and `best-build`."""

from typing import Annotated

from typer import Option

from lastroll.cli.options import AsJson, GameId, RulesName, print_json

Players = Annotated[int, Option(metavar="N", help="How many are at the table.")]
BotName = Annotated[str, Option("--bot", metavar="NAME", help="The bot in every player's seat.")]
StalkerBot = Annotated[
    str | None, Option(metavar="NAME", help="The bot that runs Stalkers. Default: veteran.")
]
Minutes = Annotated[float | None, Option(metavar="N", help="The show's length. Default: 22.")]
TurnSeconds = Annotated[int | None, Option(metavar="N", help="What a turn costs. Default: 20.")]
Seed = Annotated[int, Option(metavar="N", help="One seed gives one answer.")]
Jobs = Annotated[int | None, Option(metavar="N", help="Processes to use. Default: one a core.")]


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
        print_json(figures.as_json())
    else:
        report.show_figures(figures)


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
        print_json(best.as_json())
    else:
        report.show_best_build(best)
