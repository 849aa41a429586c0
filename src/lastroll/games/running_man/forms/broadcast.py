"""Breaks and one-liners in words, and the notes that a person hosting may work from."""

from lastroll.engine import talk
from lastroll.engine.display.forms import Choice, Form
from lastroll.engine.text import fill, in_quotes, listed
from lastroll.games.running_man.setting import a
from lastroll.games.running_man.state import Show
from lastroll.games.running_man.wording import invitation, record_of, topic_name


def talk_form(question: talk.TalkQuestion, show: Show) -> Form:
    round = talk.open_round(show)
    names = {seat: one.name for seat, one in show.contestants.items()}
    if not round.speakers:
        return talk.form(
            question, show, names, round.question, topic_name(show.rules, round.topic) + "."
        )
    title, text = topic_name(show.rules, round.topic), invitation(show, question.seat)
    if isinstance(question, talk.CastVote) and round.options:
        speaker = round.speakers[0]
        title = f"Rate {names[speaker]}’s line"
        text = in_quotes(words) if (words := round.answers[speaker]) else ""
    elif isinstance(question, talk.CastVote):
        title, text = "Whose was best?", ""
    return talk.form(question, show, names, title, text)


def notes_form(cues: tuple[str, ...], show: Show) -> Form:
    """Something to describe and something to bring up, for whoever is up."""
    one, notes = show.contestants[show.turn], []
    if sector := show.sector:
        notes += [f"{sector.name}: {listed([prop.name for prop in sector.props]) or sector.look}."]
        if sector.sights:
            notes += [fill(sector.sights[show.turns % len(sector.sights)], name=one.name)]
    notes += [f"{one.name} was {record_of(show, one)}."]
    theirs = [quote for quote in show.quotes if quote.seat == one.seat]
    notes += [f"They said {in_quotes(quote.words)}" for quote in theirs[-2:]]
    choices = (_cue(show, cue) for cue in cues)
    return Form("Host’s notes (ours)", " ".join(notes), tuple(choices))


def _cue(show: Show, cue: str) -> Choice:
    words, emblem = show.rules.words, show.rules.setting.emblem
    if cue == "sector":
        detail = "with a look and props to describe"
        return Choice(f"Move to a new {words.sector}", cue, detail, emblem("boom-tube"))
    if cue == "one_liner":
        return Choice("Ask the killer for a one-liner", cue, "the room rates it", emblem("skull"))
    detail = "the clock stops, and everybody gets a question"
    return Choice(f"Go to {a(words.interval)}", cue, detail, emblem("camera"))
