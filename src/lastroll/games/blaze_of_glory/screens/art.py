"""The pictures of a mission: the faces of agents and squadmates, and where the squad is."""

from functools import lru_cache

from lastroll.engine.state import NOBODY
from lastroll.engine.text import in_quotes
from lastroll.games.blaze_of_glory.state import NO_ONE, Agent, Blaze, Operation, Status
from lastroll.games.blaze_of_glory.view import AgentView, BlazeView, MateView, OperationView
from lastroll.tables.faces import COLOURS, HAIRSTYLES, after, face_from
from lastroll.tables.table import Table, Views
from lastroll.web.art import Art, Extra, own_face
from lastroll.web.art.portraits import Health

FRESH_SIDES = 6 + 8 + 10
LOOKS: dict[Status, Health] = {"wounded": "critical", "dead": "memorial", "left_behind": "memorial"}


class MissionArt(Art):
    def mate_face(self, table: Table, mate: MateView, health: Health | None = None) -> str:
        looks = health or LOOKS.get(mate.status, "fit")
        return self.face_address(table, _mate(table, mate.id), looks)

    def fallen_face(self, table: Table, blaze: BlazeView) -> str:
        return self.face_address(table, _agent(table, blaze.seat, blaze.name), "memorial")

    def backdrop(self, table: Table, views: Views | None = None, name: str = "") -> str:
        name = name or self.place(table, views or table.views)
        return super().backdrop(table, name=f"{self.costume(table)}-{name}")

    def hall(self, costume: str) -> str:
        return f"{costume}-memorial"

    def costume(self, table: Table) -> str:
        state: Operation = table.state
        return state.rules.pack.scenery

    def played_by(self, table: Table, seat: int, views: Views) -> tuple[int, Health]:
        view: OperationView = views.public
        if agent := next((one for one in view.agents if one.seat == seat), None):
            return _agent(table, seat, agent.name), _health(agent)
        return own_face(table, seat), "fit"

    def likeness(self, table: Table, seat: int, name: str) -> int:
        if seat == NOBODY:
            return _mate(table, [mate.name for mate in table.state.squad].index(name))
        return _agent(table, seat, name)

    def extras(self, table: Table) -> list[Extra]:
        view: OperationView = table.views.public
        fallen = [
            Extra(one.name, self.fallen_face(table, one), _last_words(one)) for one in view.fallen
        ]
        known = (mate for mate in view.squad if mate.name and mate.status != "agent")
        return fallen + [Extra(one.name, self.mate_face(table, one), one.fate) for one in known]

    def place(self, table: Table, views: Views) -> str:
        view: OperationView = views.public
        if view.verdict:
            return "memorial"
        here = next((place for place in view.places if place.here), None)
        if view.phase != "play":
            return "briefing"
        if not here:
            return "drop"
        return here.tag if here.role == "route" else here.role


def _last_words(blaze: BlazeView) -> str:
    return in_quotes(blaze.words) if blaze.words else "went out in a Blaze of Glory"


def _mate(table: Table, mate: int) -> int:
    known = _known(table, table.state.squad[mate].name if table.state.squad[mate:] else "")
    players = tuple([seat.face for seat in table.roster.seats])
    return known or _new_mate(table.header.story_seed, mate, players)


@lru_cache(maxsize=16_384)  # enough for a thousand tables' squads
def _new_mate(seed: int, mate: int, players: tuple[int, ...]) -> int:
    """A squad's faces run in a row, but for any with both the hair and the colour of a player."""
    face = after(face_from(seed), mate)
    while any((face - player) % (COLOURS * HAIRSTYLES) == 0 for player in players):
        face = after(face, 2 * COLOURS)  # past the hairstyles of the rest of the squad
    return face


def _agent(table: Table, seat: int, name: str) -> int:
    """One who used to be a squadmate keeps that face. No two in a mission have the same name."""
    state: Operation = table.state
    lives: list[Agent | Blaze] = [blaze for blaze in state.fallen if blaze.seat == seat]
    lives += [state.agents[seat]] if seat in state.agents else []
    mate = next((life.mate for life in lives if life.name == name), NO_ONE)
    if mate != NO_ONE:
        return _mate(table, mate)
    is_theirs = name == state.seating.name(seat)  # and they may have picked a new face
    return (not is_theirs and _known(table, name)) or own_face(table, seat)


def _known(table: Table, name: str) -> int:
    """The face that somebody came home with from the crew's last mission, or else 0."""
    return table.header.past.faces.get(name, 0) if table.header.past else 0


def _health(agent: AgentView) -> Health:
    """Agents have no hit points. It is their dice that wear down."""
    if not agent.alive:
        return "memorial"
    steps_down = (FRESH_SIDES - sum(die.sides for die in agent.dice)) // 2
    return "critical" if steps_down >= 3 else "hurt" if steps_down > 0 else "fit"
