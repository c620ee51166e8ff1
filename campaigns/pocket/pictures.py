"""Small copies of pictures, as many as a copy has room for."""

import re
from functools import lru_cache
from io import BytesIO

from django.utils.safestring import SafeString

from campaigns.models import Picture
from campaigns.pocket.assets import data_address
from rules.engine.refusal import Refusal
from rules.models import Row
from rules.pictures import convert_upload

MAX_PICTURES, MAX_PICTURE_CHARACTERS = 30, 2_000_000
PICTURE_SIZE, FACE_SIZE = (720, 720), (240, 240)
# Shrinking starts a process, which a picture this small is not worth.
SMALL_BYTES = 24_000
# As `PageText` draws it. Users' text is escaped, so it cannot hold this.
_IN_TEXT = re.compile(r'<img class="inline-picture" src="[^"]*/(\w+)/" alt="([^"]*)"([^>]*)>')


class PictureBudget:
    """The caller checks that the Seat may see each picture that it asks for."""

    def __init__(self, table: int) -> None:
        self._table, self._asked, self._characters = table, 0, 0
        self.left_out = 0

    def address(
        self, uid: str, size: tuple[int, int] = PICTURE_SIZE, model: type[Row] = Picture
    ) -> str:
        """A `data:` address, or nothing if there is no picture or no room for it."""
        if not uid:
            return ""
        self._asked += 1
        try:
            address = _shrunk(model, self._table, uid, size) if self._asked <= MAX_PICTURES else ""
        except Refusal:
            address = ""
        if not address or self._characters + len(address) > MAX_PICTURE_CHARACTERS:
            self.left_out += 1
            return ""
        self._characters += len(address)
        return address

    def put_into(self, html: SafeString) -> SafeString:
        """Replace each picture in a page's text with a small copy, or else with its name."""

        def replace(found: re.Match[str]) -> str:
            uid, name, width = found.groups()
            if address := self.address(uid):
                return f'<img src="{address}" alt="{name}"{width}>'
            return f'<span class="note">[{name}]</span>'

        return SafeString(_IN_TEXT.sub(replace, html))


# A picture never changes, and a table's players ask for the same ones again and again.
@lru_cache(maxsize=2 * MAX_PICTURES)
def _shrunk(model: type[Row], table: int, uid: str, size: tuple[int, int]) -> str:
    stored = model.objects.filter(table=table, uid=uid, removed=False).first()
    if stored is None:
        raise Refusal("That picture is gone.")
    image = bytes(stored.image)
    if len(image) > SMALL_BYTES:
        image = min(image, convert_upload(BytesIO(image), size, crop=False), key=len)
    return data_address(image, "image/webp")
