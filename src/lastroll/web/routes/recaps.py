"""A table's recap, as a page and as Markdown."""

from collections.abc import Iterator

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lastroll.tables.history import recap
from lastroll.tables.saves.save_file import may_download
from lastroll.tables.table import Table
from lastroll.web.context import member_at, token_of, watched_table
from lastroll.web.downloads import attachment, from_journal
from lastroll.web.rendering import page_parts


def _recap(table: Table) -> recap.Recap:
    return recap.recap(table.game, table.rules, table.header, table.journal.entries())


async def recap_page(request: Request) -> Response:
    table = await watched_table(request)
    member = member_at(table, token_of(request))
    may_save = member is not None and may_download(table, member)

    def parts() -> Iterator[str]:
        told = _recap(table)
        fortunes = [fortune.cells() for fortune in told.fortunes]
        values = {"told": told, "fortunes": fortunes, "columns": recap, "may_save": may_save}
        return page_parts(request, "recap.html", table=table, **values)

    return await from_journal(request, table, parts, "text/html")


async def recap_markdown(request: Request) -> Response:
    table = await watched_table(request)
    text = await from_journal(
        request, table, lambda: [recap.as_markdown(_recap(table))], "text/markdown"
    )
    return attachment(table, text, "md")


routes = [
    Route("/t/{code}/recap", recap_page),
    Route("/t/{code}/recap.md", recap_markdown),
]
