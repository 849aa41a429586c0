"""An answer on its way in, over HTTP or a socket: read, rationed, and given in its table's turn."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct
from starlette.requests import HTTPConnection

from lastroll.engine.errors import Invalid
from lastroll.tables import answering
from lastroll.tables.prompts.play_tools import Rematch
from lastroll.tables.prompts.prompt import QuestionPrompt
from lastroll.tables.roster import Member
from lastroll.tables.table import Table
from lastroll.web.context import context, count_new_table


class Answer(Struct):
    """An answer to a prompt, as it is sent over HTTP or a socket."""

    prompt: str
    answer: Any

    async def give(
        self,
        request: HTTPConnection,
        table: Table,
        member: Callable[[], Member],
        labelled: bool = False,
    ) -> tuple[int, bool]:
        """Answer the prompt in the table's turn. Give its version then, and whether that is new.

        The `member` is looked up once the turn has come, as a seat can be taken away.
        """
        here, asker = context(request), member()
        rate = here.rates.runners_options if table.roster.runs_table(asker) else here.rates.options
        who = table.code, asker.number

        def make() -> tuple[int, bool, int]:
            """Its version, whether that is new, and how much of its member's allowance it takes."""
            prompt = answering.find(table, member(), self.prompt)
            if is_option := prompt.rationed and not prompt.awaited:
                rate.check(who)
            if prompt.kind == Rematch.kind:
                count_new_table(request)
            change = answering.worked_out(table, prompt, self.answer, labelled)
            earns = isinstance(prompt, QuestionPrompt) and prompt.awaited
            version = answering.settle(change, member())
            return version, version > table.version, is_option - earns

        if answering.reads_journal(self.prompt):
            answering.find(table, asker, self.prompt)  # Nobody else gets a place in the line.
            async with here.slow_work.turn((table.code, "play"), table.size):
                version, is_new, cost = await here.registry.change(table, make, on_thread=True)
        else:
            version, is_new, cost = await here.registry.change(table, make)
        if is_new:
            rate.count(who, cost)
        return version, is_new


def read_json(data: bytes | str, shape: Any) -> Any:
    try:
        return msgspec.json.decode(data, type=shape)
    except (ValueError, RecursionError) as problem:
        raise Invalid(f"That is not the JSON that is expected here: {problem}.") from None
