"""What a table calls people. Once play has begun, a player goes by their character's name."""

from lastroll.engine.state import GM
from lastroll.tables.roster import Member
from lastroll.tables.table import Table


def seat_name(table: Table, number: int) -> str:
    if number == GM:
        return f"the {table.game.gm_title}"
    characters = table.views.names if table.roster.started else {}
    return characters.get(number) or table.roster.held_seat(number).name


def member_name(table: Table, member: Member) -> str:
    """As it goes inside a sentence."""
    if member.seats:
        return seat_name(table, max(member.seats, key=lambda number: number != GM))
    return "the table’s owner"


def opening(table: Table, member: Member) -> str:
    """The same, to open a sentence. A name is left as it was typed."""
    name = member_name(table, member)
    return name if any(seat != GM for seat in member.seats) else f"T{name[1:]}"
