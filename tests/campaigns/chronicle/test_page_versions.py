"""A page's earlier words and pictures."""

import re
from datetime import timedelta

from django.db.models import F

from campaigns.chronicle import actions as chronicle
from campaigns.chronicle import reveals
from campaigns.chronicle.versions import actions as versions
from campaigns.chronicle.versions import erasure
from campaigns.models import Page, PageVersion, Picture
from tests.support.cast import client_for, picture
from tests.support.setups.chronicle_pages import NOTE, PLACE, jot, write


def wait(**how_long):
    PageVersion.objects.update(at=F("at") - timedelta(**how_long))


def texts():
    return list(PageVersion.objects.order_by("pk").values_list("text", flat=True))


def hang(seat, page, size=(30, 20)):
    chronicle.set_picture(seat, page.uid, picture(size))
    return Page.objects.get(pk=page.pk).picture


def test_two_people_typing_for_minutes_make_a_few_versions_and_the_first_text_stays(cast):
    page = jot(cast.player, NOTE, "Suspects", "Before.")
    for save in range(80):
        write((cast.player, cast.other_player)[save % 2], page, f"{page.text} word")
        wait(seconds=6)
    assert (len(texts()), texts()[0]) == (4, "Before.")


def test_versions_are_bounded_and_the_start_of_each_sitting_outlasts_a_burst(cast, monkeypatch):
    monkeypatch.setattr(versions, "MAX_TEXT_VERSIONS", 15)
    page = jot(cast.player, NOTE, "Suspects", "Monday")
    write(cast.player, page, "Tuesday")
    wait(days=1)
    for save in range(30):
        write(cast.player, page, chr(ord("A") + save) * 50)
    assert (len(texts()), texts()[:2]) == (15, ["Monday", "Tuesday"])
    assert texts()[-1] == chr(ord("A") + 28) * 50


def test_every_version_can_be_reached_and_read_whole(cast):
    page = jot(cast.player, NOTE, "Suspects")
    PageVersion.objects.bulk_create(
        PageVersion(table=cast.table, row=page.uid, text=f"{'a' * 700} #{n}.") for n in range(70)
    )
    pat, address, seen = client_for(cast.player), [cast.url("versions", page.uid)], []
    while address:
        shown = pat.get(address[0]).text
        seen += re.findall(r"a #(\d+)\.", shown)
        address = re.findall(r'hx-get="([^"]+)">(?:(?!</button>).)*Older versions', shown)
    assert seen == [str(n) for n in reversed(range(70))]


def test_a_picture_taken_down_or_replaced_can_be_brought_back(cast):
    page = reveals.reveal_page(cast.dean, jot(cast.dean, PLACE, "The crypt", "Cold").uid)
    first, second = hang(cast.dean, page), hang(cast.player, page)
    chronicle.set_picture(cast.player, page.uid, None)
    oli = client_for(cast.other_player)
    addresses = re.findall(r'<img src="([^"]+)"', oli.get(cast.url("versions", page.uid)).text)
    assert [oli.get(each).status_code for each in addresses] == [200, 200]
    for wanted in (first, second, first):
        number = PageVersion.objects.get(picture=wanted).pk
        oli.post(cast.url("versions", page.uid), {"version": number})
        page.refresh_from_db()
        assert (page.picture, page.text, Picture.objects.count()) == (wanted, "Cold", 2)


def test_a_picture_tried_in_prep_stays_under_seal(cast):
    page = jot(cast.dean, PLACE, "The crypt")
    for _ in range(2):
        hang(cast.dean, page)
    address = f"{cast.url('version_picture', page.uid)}?version={PageVersion.objects.get().pk}"
    assert client_for(cast.player).get(address).status_code == 404
    reveals.reveal_page(cast.dean, page.uid)
    assert [client_for(s).get(address).status_code for s in (cast.player, cast.dean)] == [404, 200]


def test_a_pictures_bytes_go_after_thirty_days_or_when_erased_and_orphans_at_once(cast):
    page, deleted = jot(cast.player, PLACE, "The crypt", "Cold"), jot(cast.player, PLACE, "Gone")
    on_deleted = hang(cast.player, deleted)
    chronicle.delete_page(cast.player, deleted.uid)
    write(cast.dean, page, "Warm")
    _, recent = hang(cast.player, page), hang(cast.player, page)
    wait(days=2)
    present = hang(cast.player, page)
    wait(days=29)
    Picture.objects.create(table=cast.table, image=b"orphan")
    versions.delete_expired_pictures()
    assert {each.uid for each in Picture.objects.all()} == {on_deleted, recent, present}
    erasure.erase_version(cast.dean, page.uid, PageVersion.objects.get(picture=recent).pk)
    assert (Picture.objects.count(), texts()) == (2, ["Cold"])


def test_a_page_keeps_a_bounded_number_of_pictures_and_the_first_among_them(cast, monkeypatch):
    monkeypatch.setattr(versions, "MAX_PICTURE_VERSIONS", 12)
    page = jot(cast.player, PLACE, "The crypt")
    first, *_ = (hang(cast.player, page) for _ in range(16))
    assert (Picture.objects.count(), Picture.objects.first().uid) == (13, first)
