import io

import pillow_heif
import pytest
from django.test import Client
from PIL import Image

from campaigns.story.faces.actions import set_portrait
from rules import picture_decoding
from rules.engine.refusal import Refusal
from sheets.models import Portrait
from tests.support.cast import client_for, picture

pytestmark = pytest.mark.postgres


@pytest.mark.parametrize("kind", picture_decoding.FORMATS)
def test_a_portrait_is_resized_and_for_members_only(cast, kind):
    pillow_heif.register_heif_opener()
    set_portrait(cast.player, cast.margot, picture(kind=kind))
    url = cast.url("portrait", Portrait.objects.get().uid)
    assert Image.open(io.BytesIO(client_for(cast.other_player).get(url).content)).size == (320, 380)
    assert Client().get(url).status_code == 404


def test_a_photograph_is_turned_upright_and_loses_its_metadata(cast):
    sideways, exif, file = Image.new("RGB", (380, 320), "red"), Image.Exif(), io.BytesIO()
    sideways.paste("blue", (0, 0, 190, 320))
    exif[0x0112], exif[0x010F] = 6, "A camera"
    sideways.save(file, "JPEG", exif=exif)
    set_portrait(cast.player, cast.margot, file)
    stored = Image.open(io.BytesIO(Portrait.objects.get().image))
    red, _, blue = stored.convert("RGB").getpixel((300, 20))
    assert (blue > red, dict(stored.getexif())) == (True, {})


@pytest.mark.parametrize("content", [b"", b"<svg onload=x/>", picture().getvalue()[:700]])
def test_what_is_not_a_whole_picture_is_refused(cast, content):
    with pytest.raises(Refusal, match="not a whole"):
        set_portrait(cast.player, cast.margot, io.BytesIO(content))


def test_a_vast_picture_is_refused_before_it_is_decoded(cast):
    file = io.BytesIO()
    Image.new("1", (9000, 8000)).save(file, "PNG")
    with pytest.raises(Refusal, match="64 megapixels"):
        set_portrait(cast.player, cast.margot, file)
