"""A game's pictures and their pins. They are kept in a folder beside its save, which does not need them."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Self

from pydantic import Field, ValidationError

from referee.common.errors import Refusal
from referee.common.frozen import Frozen
from referee.common.wording import reason
from referee.game.executor import Executor
from referee.game.game import Game
from referee.photos.camera import Frame, Pin
from referee.photos.pictures import Picture
from referee.photos.pins import MOST_PINS, lack
from referee.photos.survey import Fit, fit_of

_INDEX = "pins.json"


class Photo(Frozen):
    number: int
    width: Annotated[int, Field(gt=0)]
    height: Annotated[int, Field(gt=0)]
    pins: Annotated[tuple[Pin, ...], Field(max_length=MOST_PINS)] = ()

    @property
    def frame(self) -> Frame:
        return Frame(self.width, self.height)

    def fit(self) -> Fit:
        if lacking := lack(self.pins):
            raise Refusal(f"The picture is not pinned to the table yet. {lacking}")
        return fit_of(self.frame, self.pins)


class Album(Frozen):
    photos: tuple[Photo, ...] = ()
    """The one in hand is last."""

    @property
    def in_hand(self) -> Photo:
        if not self.photos:
            raise Refusal("There is no picture yet. Take one up with photo and its file, or from the umpire's page.")
        return self.photos[-1]

    def holding(self, photo: Photo) -> Self:
        return self.but(photos=(*(other for other in self.photos if other.number != photo.number), photo))

    def with_new(self, picture: Picture) -> Self:
        number = 1 + max((photo.number for photo in self.photos), default=0)
        return self.holding(Photo(number=number, width=picture.width, height=picture.height))


class Shelf:
    """Where one game's album is kept."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._album: Album | None = None
        self._temporary: Path | None = None

    @property
    def folder(self) -> Path:
        """A game that has no save keeps its pictures until it is closed."""
        if journal := self._game.journal:
            return journal.path.with_name(f"{journal.path.name}.photos")
        if not self._temporary:
            self._temporary = Path(self._game.on_close.enter_context(TemporaryDirectory(prefix="referee-")))
        return self._temporary

    def file_of(self, number: int) -> Path:
        return self.folder / f"{number}.jpg"

    @property
    def album(self) -> Album:
        """Pictures that have been deleted are left out, and so are all of them if their pins cannot be read."""
        if self._album is None:
            self._album = Album()
            with suppress(OSError, ValidationError):
                photos = Album.model_validate_json((self.folder / _INDEX).read_bytes()).photos
                self._album = Album(photos=tuple(photo for photo in photos if self.file_of(photo.number).is_file()))
        return self._album

    def keep(self, album: Album, picture: Picture | None = None) -> None:
        """`picture` is that of the photo in hand, if it is new."""
        try:
            self.folder.mkdir(mode=0o700, exist_ok=True)
            if picture:
                self.file_of(album.in_hand.number).write_bytes(picture.jpeg)
            draft = self.folder / f"{_INDEX}.new"
            draft.write_text(album.model_dump_json(), encoding="utf-8")
            draft.replace(self.folder / _INDEX)
        except OSError as error:
            raise Refusal(f"Cannot keep pictures in {self.folder}: {reason(error)}. Make room there.") from None
        self._album = album

    # During a line

    def album_for(self, executor: Executor) -> Album:
        """As the line's earlier commands will have left it."""
        album: Album = executor.planned.get(self, self.album)
        return album

    def keep_later(self, executor: Executor, album: Album, picture: Picture | None = None) -> None:
        def keep(data: dict[str, Any]) -> str:
            self.keep(album, picture)
            return ""

        executor.planned[self] = album
        executor.later(keep)
