"""Everything that one member of a table may answer just now."""

from collections.abc import Iterator

from lastroll.engine.state import GM
from lastroll.tables.prompts import play_tools, seat_tools
from lastroll.tables.prompts.portrait import NewPortrait
from lastroll.tables.prompts.prompt import AsidePrompt, Prompt, QuestionPrompt
from lastroll.tables.roster import WATCHER, Member
from lastroll.tables.table import Table


def offered(table: Table, member: Member, menu: bool = True) -> Iterator[Prompt]:
    """The game's open questions, its asides, and the table's tools.

    Without `menu`, the seldom-used ones are left out, as a page needs them only in its menu.
    """
    yield from passing_prompts(table, member, menu)
    if menu:
        yield from lasting_tools(table, member)


def passing_prompts(table: Table, member: Member, menu: bool = True) -> Iterator[Prompt]:
    """Those that any move may change."""
    roster = table.roster
    if member is WATCHER or not roster.has_let_in(member):
        return
    for each in table.open if table.running else ():
        seat = each.question.seat
        if seat in member.seats and not (each.passed or roster.is_bot(seat)):
            yield QuestionPrompt(table, each)
    for seat in member.seats:
        if seat == GM or not (roster.paused or roster.is_bot(seat)):  # A GM may edit in a pause.
            yield from (AsidePrompt(table, aside) for aside in table.views.asides(seat))
    if menu and member.owner and roster.gm.bot:  # The software's edits are the owner's to make.
        yield from (AsidePrompt(table, edit, member) for edit in table.views.asides(GM))
    yield from _outside_the_menu(table, member)
    if menu and roster.started and roster.runs_table(member) and play_tools.strikeable(table):
        yield play_tools.Strike(table, member)
    if menu and roster.runs_table(member) and table.awaited:
        yield play_tools.Skip(table, member, "+".join(table.wait.awaited))


def _outside_the_menu(table: Table, member: Member) -> Iterator[Prompt]:
    roster, phase, runs = table.roster, table.phase, table.roster.runs_table(member)
    if phase == "lobby" and runs and roster.seats and not table.unready():
        yield play_tools.Start(table, member)
    if roster.paused and (runs or (member.seats and play_tools.anyone_may_resume(table))):
        yield play_tools.Resume(table, member)
    for each in table.open:
        if each.question.seat in member.seats and each.id in table.wait.optional:
            yield play_tools.Hold(table, member, each)
    if phase == "over" and runs and table.rematch and not roster.rematch:
        yield play_tools.Rematch(table, member)
    if runs and table.decisions and not roster.rematch:
        yield play_tools.Undo(table, member)
    stands_in = not runs and member.seats and table.is_stranded()
    if stands_in:
        yield seat_tools.TakeCharge(table, member)
    if phase == "over":
        return
    if phase == "playing" and roster.paused != "x-card" and (runs or member.seats):
        yield play_tools.XCard(table, member)
    may_meddle = table.game.has_luck and table.running
    for seat in (seat for seat in roster.seats if seat.number in member.seats):
        if seat.bot:
            yield seat_tools.TakeBack(table, member, seat)
        elif may_meddle and not table.game.luckless(table.state, seat.number):
            yield play_tools.Arm(table, member, seat)
    for guest in (guest for guest in roster.members.values() if guest.join_requests):
        if runs or stands_in:
            yield seat_tools.Admit(table, member, guest)
        elif (same := roster.seat_called(guest.join_requests[0])) and same.number in member.seats:
            yield seat_tools.MoveSeat(table, member, guest, same)


def lasting_tools(table: Table, member: Member) -> Iterator[Prompt]:
    """The tools in the menu that change only with the roster, the phase or somebody's name."""
    roster, runs = table.roster, table.roster.runs_table(member)
    if table.phase == "over":
        return
    if runs and table.running:
        yield play_tools.Pause(table, member)
    own = [seat for seat in map(roster.held_seat, member.seats) if not seat.bot]
    yield from (play_tools.SetPreferences(table, member, seat) for seat in own)
    yield from (seat_tools.StepAway(table, member, seat) for seat in own if seat is not roster.gm)
    yield from (NewPortrait(table, member, seat) for seat in own if seat is not roster.gm)
    if not runs:
        return
    yield play_tools.SetSettings(table, member)
    yield seat_tools.ChooseGm(table, member)
    if roster.has_space(table.game.most_players):
        yield seat_tools.AddBot(table, member)
    if roster.is_founder(member) and sum(one.owner for one in roster.members.values()) > 1:
        yield seat_tools.Unshare(table, member)
    others = [seat for seat in roster.seats if seat.number not in member.seats]
    guests = [seat for seat in others if (holder := roster.holder(seat)) and not holder.owner]
    may_go = len(roster.seats) > 1 or not roster.started
    for tool, seats in (
        (seat_tools.ToBot, [seat for seat in others if not seat.bot]),
        (seat_tools.Sit, others),
        (seat_tools.Kick, roster.seats[::-1] if may_go else []),
        (seat_tools.Reorder, [] if roster.started else roster.seats[1:]),
        (seat_tools.Share, guests if roster.is_founder(member) else []),
    ):
        if seats:
            yield tool(table, member, seats)
