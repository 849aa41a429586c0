"""The awards, for what each player really did, over all their agents' lives."""

from collections import Counter
from collections.abc import Callable

from lastroll.engine.display.awards import contest, hand_out
from lastroll.engine.display.story import Award
from lastroll.engine.text import counted, listed
from lastroll.games.blaze_of_glory.state import Operation
from lastroll.games.blaze_of_glory.wording import place_name, say

CONSOLATIONS = (
    "Mentioned in Passing",
    "The Medal for Being There",
    "Order of the Adequate",
    "Present and Correct",
    "The Long Walk Ribbon",
    "Star of the Middle Rank",
)


def awards(state: Operation) -> tuple[Award, ...]:
    agents = {seat: state.agents[seat] for seat in state.team}
    lives = {seat: [one for one in state.fallen if one.seat == seat] for seat in agents}
    rolls = {seat: sum(one.rolls for one in lives[seat]) + _rolls(state, seat) for seat in agents}
    typed = Counter(quote.seat for quote in state.quotes)

    def best(
        titles: list[str], score: Callable[[int], float], text: Callable[[int], str]
    ) -> list[Award]:
        title = titles[sum(rolls.values()) % len(titles)]  # so that they vary from night to night
        return contest(title, {seat: score(seat) for seat in agents}, text)

    def mates(seat: int, loves: bool, home: bool) -> list[str]:
        """Those whom this player loved or hated, and who did or did not come home."""
        felt = (state.squad[b.mate] for b in state.bonds if (b.seat, b.loves) == (seat, loves))
        fates = ("fit", "wounded") if home else ("dead", "left_behind")
        return list(dict.fromkeys(mate.name for mate in felt if mate.status in fates))

    def places(seat: int, result: str) -> list[str]:
        ends = [(one.seat, one.result) for one in state.places]
        return [place_name(state, at) for at, end in enumerate(ends) if end == (seat, result)]

    contests = [
        best(
            ["The Repeat Performance", "The Regular"],
            lambda seat: len(lives[seat]) > 1 and len(lives[seat]),
            lambda seat: f"Died heroically {_times(len(lives[seat]))}. Was paid once.",
        ),
        best(
            ["The Posthumous Everything", "Order of the Smoking Boots", "The Closed Casket"],
            lambda seat: len(lives[seat]) == 1,
            lambda seat: f"Died as {lives[seat][0].name}, and was back at work the same day.",
        ),
        best(
            ["Held Together With String", "More Bandage Than Person"],
            lambda seat: agents[seat].alive and agents[seat].dice.count(4),
            lambda seat: "Got all the way down to a d4, and had the cheek to live.",
        ),
        best(
            ["Nothing Was Ever Proved", "The Convenient Accident", "The Dry Eye"],
            lambda seat: len(mates(seat, loves=False, home=False)),
            lambda seat: f"Hated {listed(mates(seat, False, False))}, who did not come home.",
        ),
        best(
            ["The Kiss of Death", "The Black Spot"],
            lambda seat: len(mates(seat, loves=True, home=False)),
            lambda seat: (
                f"Loved {listed(mates(seat, True, False))}. Please do not love anyone else."
            ),
        ),
        best(
            ["Architect of Disaster", "Worst Use of a Map"],
            lambda seat: len(places(seat, "overrun")),
            lambda seat: (
                f"Put {places(seat, 'overrun')[0]} on the map. It went as you would expect."
            ),
        ),
        best(
            ["Not a Hair Out of Place", "Order of the Clean Sleeves"],
            lambda seat: not lives[seat] and sum(agents[seat].dice) >= 24 and rolls[seat],
            lambda seat: f"Made {counted(rolls[seat], 'roll')}, and came back with dice as new.",
        ),
        best(
            ["Never Volunteer", "The Short Straw", "Order of the Pack Mule"],
            lambda seat: rolls[seat] > min(rolls.values()) and rolls[seat],
            lambda seat: (
                f"Was sent in for {counted(rolls[seat], 'roll')}. Try standing further back."
            ),
        ),
        best(
            ["Guardian Angel", "The Mother Hen"],
            lambda seat: len(mates(seat, loves=True, home=True)),
            lambda seat: f"Got {listed(mates(seat, True, True))} home, against all advice.",
        ),
        best(
            ["The Long Trip Home", "Better Luck Next Time"],
            lambda seat: len(mates(seat, loves=False, home=True)),
            lambda seat: f"Must now sit next to {listed(mates(seat, False, True))} the whole way.",
        ),
        best(
            ["Saving It for Best", "As Good As New"],
            lambda seat: not (state.seating.human_gm or lives[seat] or agents[seat].gimmick_used),
            lambda seat: "Carried a gimmick there and back, and never took it out of the box.",
        ),
        best(
            ["The Vow of Silence"],
            lambda seat: typed[seat] > 1 and typed[seat],
            lambda seat: f"Broke it {_times(typed[seat])}, in writing.",
        ),
        best(
            ["The Scenic Route", "The Local Guide"],
            lambda seat: len(places(seat, "cleared")),
            lambda seat: f"Took everybody to {places(seat, 'cleared')[0]}, and out the other side.",
        ),
    ]
    facts = {
        seat: say(
            "Made {rolls}, and {command} is aware of it.", state, rolls=counted(count, "roll")
        )
        for seat, count in rolls.items()
    }
    return hand_out(contests, facts, CONSOLATIONS)


def _rolls(state: Operation, seat: int) -> int:
    """Those of the seat's present agent, unless it is already among the fallen."""
    agent = state.agents[seat]
    return agent.rolls if agent.alive else 0


def _times(count: int) -> str:
    return "twice" if count == 2 else f"{count} times"
