"""The figures of a finished show that simulations average."""

from lastroll.games.running_man.state import Show


def measures(show: Show) -> dict[str, float]:
    survivors = len(show.living())
    found: dict[str, float] = {
        "survival": survivors / len(show.cast),
        "anyone_wins": survivors > 0,
        "stalkers_seen": len(show.stalkers) + len(show.retired),
        "stalkers_killed": sum(not stalker.alive for stalker in show.retired.values()),
        "empty_turns": show.empty_turns / max(1, show.turns),
    }
    for one in show.contestants.values():
        if not one.alive:
            cause = f"deaths_by_cause.{one.cause_of_death}"
            found[cause] = found.get(cause, 0) + 1
    return found
