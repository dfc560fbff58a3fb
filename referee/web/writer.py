"""Taking the pages' lines, one at a time, so that none acts twice or on a table that has changed."""

import json
from collections import OrderedDict, defaultdict
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field, StrictInt, StrictStr

from referee.common.errors import Refusal
from referee.engine.audience import may_see
from referee.game.game import Game
from referee.saves.lines import parsed
from referee.web.outlook import Outlook

_RECEIPTS_KEPT = 2000
"""For each link."""
_STALE = "The table has changed since you looked, so nothing was done. Check your order, and send it again."


class Posted(BaseModel):
    line: StrictStr
    id: Annotated[StrictStr, Field(max_length=200)] | StrictInt | None = None
    step: StrictInt | None = None


class Answered(NamedTuple):
    status: int
    data: dict[str, Any]


class Rejected(Refusal):
    """A request that never reaches the game."""

    def __init__(self, status: int, text: str, **more: Any) -> None:
        super().__init__(text)
        self.answered = Answered(status, {"ok": False, "text": text, **more})


class Writer:
    """It outlasts any one server, as a phone may try again after the pages have been restarted."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._replies: defaultdict[str, OrderedDict[str, dict[str, Any]]] = defaultdict(OrderedDict)
        """By link, and then by receipt."""
        self._read_receipts()

    def take(self, link: str, posted: Posted, outlook: Callable[[], Outlook], admit: Callable[[], None]) -> Answered:
        """`admit` raises if the link may not send. It is asked here, as the line may have waited for its turn."""
        receipt = "" if posted.id is None else json.dumps([link, posted.id])
        with self._game.lock:
            admit()
            if first := self._replies[link].get(receipt):
                return Answered(200, {"step": outlook().step, **first})
            if posted.step is not None and posted.step != outlook().step:
                raise Rejected(409, _STALE, step=outlook().step)
            reply = self._game.send(posted.line, by=link, remote=True, receipt=receipt).as_data()
            # Kept first, so that a fault in the step cannot let the line act again.
            self._keep(link, receipt, reply)
            reply["step"] = outlook().step
            return Answered(200, reply)

    def _keep(self, link: str, receipt: str, reply: dict[str, Any]) -> None:
        if receipt:
            replies = self._replies[link]
            replies[receipt] = reply
            if len(replies) > _RECEIPTS_KEPT:
                replies.popitem(last=False)

    def _read_receipts(self) -> None:
        """The program may have been killed between saving a line and replying. The save has what that line said."""
        lines = self._game.journal.contents.splitlines()[1:] if self._game.journal else ()
        for record in (parsed(line) for line in lines if b'"receipt":' in line):
            if receipt := record.get("receipt"):
                link = json.loads(receipt)[0]
                said = (e["text"] for e in record["log"] if e["tone"] != "order" and may_see(link, e["audience"]))
                reply = {"ok": True, "read_as": "", "text": "\n".join(said), "question": None, "data": {}}
                self._keep(link, receipt, reply)
