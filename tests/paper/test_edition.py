"""The home edition says what the pack in force says, and whose rule each one is."""

import pytest

from lastroll.engine.display.edition import Grid
from lastroll.engine.state import Pace
from lastroll.web.routes.paper import PAGES, render
from tests.evening import Evening
from tests.games import GAMES
from tests.packs.files import BLAZE, SHOW, load
from tests.running_man.scenes import IDEAS


def paragraphs_and_rows(game, rules):
    edition = game.edition(rules, Pace())
    for section in (*edition.front, *edition.back):
        for part in section.parts:
            yield from part.rows if isinstance(part, Grid) else [part]


def marked(text, game=SHOW):
    """The words of everything that is marked as a house rule."""
    return [
        f"{one.lead} {one.text}" if hasattr(one, "lead") else f"{one.roll} {one.name} {one.text}"
        for one in paragraphs_and_rows(game, load(text, game))
        if one.house
    ]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_as_written_nothing_is_a_house_rule_and_rulings_are_ours(game):
    page = render(game, game.rules(), "rules", "./")
    assert "House rule" not in page and page.count(">Ruling<") > 5


@pytest.mark.parametrize(
    ("game", "change", "words"),
    [
        (SHOW, "contestants.points = 44", "share 44 points"),
        (SHOW, "contestants.most.luck = 3", "no more than 3 Luck"),
        (SHOW, "switches.dead_at_zero = false", "At 0 HP you live"),
        (SHOW, "switches.toughness_stops_hazards = false", "no help against hazards"),
        (SHOW, "switches.grenades_catch_everyone = false", "only its quarry"),
        (SHOW, "fighting.exhaustion = 3", "add 3 to your rolls"),
        (SHOW, 'fighting.bio_code_shock = "2d4"', "for 2d4 a round"),
        (SHOW, "every_stalker.per_player = 1", "1 Stalker for each"),
        (SHOW, "items.knife.bonus = 4", "5 Knife +4 damage"),
        (SHOW, "items.rock.bonus = 2", "Rock: +2 damage"),
        (SHOW, "items.bat.bonus = 5", "3 The Bat-Man"),
        (SHOW, "items.bat.wind = 3", "Baseball bat, 3 Wind for a contestant"),
        (SHOW, "encounters.trap.amount = 2", "11 Trap The roller takes 1d6+2 damage"),
        (SHOW, 'stalkers.mime.name = "The Mime"', "The Mime"),
        (BLAZE, "switches.step_down_rolled = true", "the die that you rolled"),
        (BLAZE, "auto.places = 2", "Cross 2 places"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_change_is_printed_and_it_alone_is_marked(game, change, words):
    (only,) = marked(change, game)
    assert words in only


def test_a_changed_table_marks_both_of_the_rows_that_it_touches():
    assert marked('chart.rows.2 = "blaze"', BLAZE) == [
        "1–2 Blaze of Glory You die.",
        "3–4 Success, with an opportunity ",
    ]


def test_the_stalkers_are_printed_with_the_authors_numbers():
    rows = SHOW.edition(SHOW.rules(), Pace()).back[-1].parts[-1].rows
    assert [row.roll for row in rows] == [str(total) for total in range(2, 13)]
    assert " ".join(row.numbers[-1] for row in rows) == "10 9 8 10 3d6 8 9 4d6 8 8 7"
    assert rows[9].numbers[:6] == ("8", "9", "5", "6", "17", "5")


def test_prime_times_rules_have_a_section_that_says_they_are_house_rules():
    rules = SHOW.rules("prime-time")
    section = SHOW.edition(rules, Pace()).front[-1]
    assert (section.title, section.label) == ("Prime Time", "House rules")
    assert f"+{rules.house.set_up.damage} damage" in section.parts[0].text
    printed = str(SHOW.edition(rules, Pace()))
    assert all(one.signature.name in printed for one in rules.pack.stalkers.values())
    assert all(rules.items[id].name in printed for id in rules.gifts)


@pytest.mark.parametrize("page", PAGES)
def test_a_packs_words_and_a_players_name_stay_text(page):
    markup = "<script>{{ 7 * 7 }}</script>"
    rules = load(f'name = "{markup}"\nstalkers.x.name = "{markup}"')
    evening = Evening(people=[markup], pack=rules).start()
    html = render(SHOW, rules, page, "./", SHOW.sheets(evening.state))
    assert "&lt;script&gt;{{ 7 * 7 }}" in html and "<script>" not in html


def test_a_sheet_shows_what_has_been_lost():
    evening = Evening(people=["Ann"]).start()
    ann = evening.state.contestants[0]
    ann.hp, ann.items = ann.full_hp - 2, ["micro-bombs"] * 2
    (sheet,) = SHOW.sheets(evening.state)
    assert (sheet.name, sheet.tracks[0].boxes, sheet.tracks[0].crossed) == ("Ann", ann.full_hp, 2)
    assert sheet.entries[1].text == "Micro-bombs × 2"


def test_an_agents_sheet_quotes_their_feelings_about_the_squad():
    evening = Evening("blaze-of-glory", people=["Ann"])
    state = evening.play(until=lambda: evening.state.phase == "play").state
    (sheet,) = BLAZE.sheets(state)
    loved, hated = sorted(state.bonds, key=lambda bond: not bond.loves)
    assert loved.why in sheet.entries[1].text and hated.why in sheet.entries[2].text


def test_a_tables_pages_are_the_same_whichever_stalkers_wait_backstage(server):
    opened = server.http.post("/api/tables", json={"game": "running-man", "gm": "human", "bots": 1})
    code, host = opened.json()["code"], {"Authorization": f"Bearer {opened.json()['token']}"}
    table = f"/api/tables/{code}"

    def pages():
        answers = [server.http.get(f"/t/{code}/{page}", headers=host) for page in PAGES]
        return [answer.raise_for_status().text for answer in answers]

    before = pages()
    options = server.http.get(table, headers=host).json()["options"]
    roster = next(option for option in options if option["kind"] == "roster")
    chosen = {"prompt": roster["id"], "answer": {"giant": 3}}
    server.http.post(f"{table}/answers", json=chosen, headers=host).raise_for_status()
    assert pages() == before


@pytest.mark.parametrize(
    ("minutes", "said"), [(22, "22 minutes."), (7.5, "7.5 minutes."), (1, "1 minute.")]
)
def test_a_tables_rules_give_the_length_of_its_own_show(server, minutes, said):
    opened = server.http.post("/api/tables", json={"game": "running-man", "minutes": minutes})
    page = server.http.get(f"/t/{opened.json()['code']}/rules").text
    assert f"timer for {said}" in page
    assert ("22 minutes" in page) == ("House rule" not in page) == (minutes == 22)


@pytest.mark.parametrize("item", ["knife", "bat", "gift-urn"])
@pytest.mark.parametrize(
    "change",
    [
        *(f"{key} = true" for key in ("ranged", "area", "blast", "half_on_dodge", "single_use")),
        *("dodge = 3", "wind = 4", "bonus = 9", 'dice = "2d8"', 'kind = "odd"', 'note = "Odd"'),
    ],
)
def test_whatever_changes_how_an_item_plays_is_printed(item, change):
    base = 'extends = "prime-time"\n'
    before, after = (load(text) for text in (base, f"{base}items.{item}.{change}"))
    printed = [[*paragraphs_and_rows(SHOW, rules)] for rules in (before, after)]
    differing = [now for was, now in zip(*printed, strict=True) if now != was]
    assert differing and all(one.house or one.lead == "Sponsors." for one in differing)


def test_the_dice_to_bring_are_those_that_the_pack_rolls():
    rules = load('cache_chart = { dice = "1d8", rows = { 1-8 = "knife" } }')
    assert "two six-sided dice each, a d8 to share," in SHOW.edition(rules, Pace()).needs
    assert "dice each, pencils" in SHOW.edition(SHOW.rules(), Pace()).needs


def test_powers_choices_prizes_and_a_packs_own_sectors_are_printed_and_marked():
    own = """
        [items.crown]
        name = "Crown"
        bonus = 7
        [sectors.moor]
        name = "The Moor"
        look = "Wet."
    """
    text = IDEAS.replace('gives = "knife"', 'gives = "crown"') + own
    house = " ".join(marked(text))
    assert "Thirst: after a hit, heals it by the HP taken" in house
    assert "“Climb down” (Strength: pass to get the crown, or take 9 damage)" in house
    assert "Crown: +7 damage" in house
    cards = SHOW.edition(load(text), Pace()).cards
    assert (cards[-1].name, cards[-1].house) == ("The Moor", True)
    assert "Thirst" in cards[0].entries[-1].text


def test_too_many_places_for_any_die_are_listed_with_none():
    place = 'places.p{0} = {{ name = "Pit {0}", danger = "Deep.", tag = "terrain" }}'
    rules = load("\n".join(map(place.format, range(21))), BLAZE)
    (chart,) = BLAZE.edition(rules, Pace()).back[-1].parts
    assert (chart.roll, [row.roll for row in chart.rows]) == ("", [""] * 21)
