"""The commands that start the pages, give out their links, and allow them to give orders."""

from concurrent import futures
from functools import partial
from typing import TYPE_CHECKING, Any

from referee.common.errors import Refusal
from referee.common.fields import NAME
from referee.common.wording import slug
from referee.engine.audience import PUBLIC, UMPIRE, may_see
from referee.engine.book import require
from referee.engine.commands.command import Command, Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.grammar import Slot
from referee.engine.commands.rights import LAPTOP
from referee.engine.play import AnyPlay
from referee.game.executor import Executor
from referee.game.game import Game

if TYPE_CHECKING:
    from referee.web.server import Server
    from referee.web.tokens import Tokens
    from referee.web.writer import Writer

PORT = 8765
PHOTOS = f"{UMPIRE}/photo"
"""Among the links, the name of the umpire's page for photographs."""
_NOT_SERVED = "The players' pages are not being served. Type serve, or serve lan for phones."


def _read_holder(play: AnyPlay, text: str) -> str:
    require(slug(text), dict.fromkeys([*play.sides, UMPIRE]), "side")
    return slug(text)


_HOLDER = {"SIDE": Slot("a side, or umpire", NAME, _read_holder, lambda view: [*view.sides, UMPIRE])}


def _check_place(port: int, address: str) -> None:
    from referee.web.addresses import check_address

    if address:
        check_address(address)
    if not 0 <= port <= 65535:
        raise Refusal(f"There is no port {port}. Choose one from 1024 to 65535.")


class Pages:
    """One game's pages, whether or not they are being served. The server is imported only once it is wanted."""

    def __init__(self, game: Game) -> None:
        self.server: Server | None = None
        self.writing: futures.Executor = futures.ThreadPoolExecutor(1, "pages-lines")
        """The thread on which the pages' lines are carried out. A screen puts its own here."""
        self._game = game
        self._tokens: Tokens | None = None
        self._writer: Writer | None = None
        game.learn(self.commands())
        game.on_close.callback(self.writing.shutdown, wait=False)
        game.on_close.callback(self.stop)

    def start(self, *, lan: bool = False, port: int | None = None, address: str = "") -> str:
        """Returns what the umpire should be told. An `address` is put in the links, and implies `lan`."""
        from referee.web.routes import Routes
        from referee.web.server import Server
        from referee.web.tokens import Tokens
        from referee.web.writer import Writer

        game = self._game
        _check_place(port or 0, address)
        self.stop()
        self._tokens = self._tokens or Tokens(
            game.view.sides, game.journal.path if game.journal else None, game.ruleset.seed
        )
        self._writer, tokens = self._writer or Writer(game), self._tokens
        wanted = tokens.port or PORT if port is None else port
        routes = Routes(game, tokens, self._writer, lambda: self.writing)
        server = Server(game, lan=lan or bool(address), port=wanted, tokens=tokens, routes=routes, address=address)
        self.server = server
        tokens.keep_port(server.port)
        busy = f" Port {wanted} was busy." if wanted not in (0, server.port) else ""
        if warning := server.address.warning:
            return f"The public page is at {server.links[PUBLIC]}{busy}\n{warning} Then type links."
        reach = "the local network" if server.lan else "this computer only"
        more = "Type links for the rest." if server.lan else "Type links for the rest, or serve lan for phones."
        return f"The public page is at {server.links[PUBLIC]} for {reach}.{busy} {more}"

    def stop(self) -> None:
        if self.server:
            self.server.stop()
            self.server = None

    def running(self) -> "Server":
        if not self.server:
            raise Refusal(_NOT_SERVED)
        return self.server

    def revoke(self, side: str) -> str:
        server = self.running()
        server.tokens.revoke(side)
        server.publish()
        return f"The old link for {side} no longer works. Type links {side} for the new one."

    def allow(self, holder: str, *, off: bool = False) -> str:
        """Returns what the umpire should be told."""
        game = self._game
        game.allow(game.allowed - {holder} if off else game.allowed | {holder})
        if self.server:
            self.server.publish()
        if off:
            return "The umpire's link no longer works." if holder == UMPIRE else f"The link for {holder} only watches."
        rights = "has the umpire's view and rights" if holder == UMPIRE else "may give that side's orders"
        show = f"Type links {holder} to show it." if self.server else "Type serve lan to start the pages."
        return f"The link for {holder} {rights}. {show}"

    def _stop_and_say_so(self) -> str:
        self.stop()
        return "The players' pages have stopped."

    def _give_links(self, side: str, viewer: str, data: dict[str, Any]) -> str:
        every = self.running().links
        shown = {name: link for name, link in every.items() if (name == side if side else may_see(viewer, name))}
        # The table screen keeps these out of its log, so a chain must list every one that it gave.
        data["links"] = data.get("links", {}) | shown
        lines = [f"{name}: {link}" for name, link in shown.items()]
        if warning := self.running().address.warning:
            data["warning"] = warning
            lines.append(warning)
        return "\n".join(lines)

    def link(self, name: str) -> str:
        links = self.running().links
        return f"{links[UMPIRE]}/photo" if name == PHOTOS else links[name]

    def _open_photos(self, data: dict[str, Any]) -> str:
        import webbrowser

        if not self.server:
            self.start()
        self.allow(UMPIRE)
        link = self.link(PHOTOS)
        data["links"] = data.get("links", {}) | {PHOTOS: link}
        if not self.running().lan:
            webbrowser.open(link)
        return f"The page for photographs is at {link}"

    def _require_serving(self, executor: Executor) -> None:
        if not executor.planned.get(self, self.server is not None):
            raise Refusal(_NOT_SERVED)

    def _require_link(self, executor: Executor, holder: str) -> None:
        self._require_serving(executor)
        if holder == UMPIRE and not executor.planned.get((self, UMPIRE), UMPIRE in self._game.allowed):
            raise Refusal("There is no umpire's link. Type allow umpire to make one.")

    def commands(self) -> list[Command]:
        @command(
            Kind.GAME,
            "serve off",
            "serve [lan] [address ADDRESS] [port port:N]",
            examples=["serve", "serve lan", "serve off"],
            slots={"ADDRESS": Slot("an address such as 192.168.1.20", r"\S+")},
            by=LAPTOP,
        )
        def serve(
            executor: Executor, lan: bool = False, address: str = "", port: int | None = None, off: bool = False
        ) -> None:
            """Start the players' pages: a public one for a projector or TV, and a private one for each side.

            They can be reached only from this computer, unless `lan` opens them to the local network. The links then
            have the address that phones are likeliest to reach, or the one that you give.
            """
            _check_place(port or 0, address)
            executor.planned[self] = not off
            executor.later(
                lambda data: self._stop_and_say_so() if off else self.start(lan=lan, port=port, address=address)
            )

        @command(Kind.GAME, "links [SIDE]", examples=["links", "links {side}"], slots=_HOLDER, by=LAPTOP)
        def links(executor: Executor, side: str = "") -> None:
            """The pages' addresses. On the table screen, it shows their QR codes.

            Only those that this view may see are given, unless a side is named.
            """
            self._require_link(executor, side)
            executor.later(partial(self._give_links, side, executor.viewer))

        @command(Kind.GAME, "revoke SIDE", examples=["revoke {side}"], slots=_HOLDER, by=LAPTOP)
        def revoke(executor: Executor, side: str) -> None:
            """Shut off a side's private link, and every page that is open on it. The side gets a new link."""
            self._require_link(executor, side)
            executor.later(lambda data: self.revoke(side))

        @command(Kind.GAME, "allow SIDE [off]", examples=["allow umpire", "allow umpire off"], slots=_HOLDER, by=LAPTOP)
        def allow(executor: Executor, side: str, off: bool = False) -> None:
            """Let a side give its own orders from its page. Until then, and after `off`, its link only watches.

            `allow umpire` adds a link with the umpire's view and rights, for a tablet.
            """
            executor.planned[self, side] = not off
            executor.later(lambda data: self.allow(side, off=off))

        @command(Kind.GAME, "camera", by=LAPTOP)
        def camera(executor: Executor) -> None:
            """Open the page for photographs of the table, as F7 does. It serves the umpire's link if need be.

            The table screen shows its code. Unless the pages are open to phones, the laptop's browser opens it too.
            """
            executor.planned[self] = executor.planned[self, UMPIRE] = True
            executor.later(self._open_photos)

        return [serve, links, revoke, allow, camera]
