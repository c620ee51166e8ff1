"""Several people write in one text at once, and nobody loses a word."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.autosave import actions as autosave
from campaigns.chronicle import actions as chronicle
from campaigns.chronicle import reveals
from campaigns.models import Page, PageVersion
from rules.log.stale_taps import StaleTap
from rules.models import EditConflict
from rules.text import diff
from rules.text.diff import TextEdit, apply_edits, edits_between
from rules.text.display import autosaved_text
from rules.text.merge import merge
from tests.support.cast import client_for
from tests.support.setups.chronicle_pages import jot


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "merged"),
    [
        ("One. Two.", "One more. Two.", "One. Two more.", "One more. Two more."),
        ("a b c", "x b c", "a y c", "x y c"),
        ("", "Mine.", "Theirs.", "Mine. Theirs."),
        ("Hi.", "Hi. Mine.", "Hi. Theirs.", "Hi. Mine. Theirs."),
        ("The", "The cat", "The\n\nNext", "The cat\n\nNext"),
        ("The", "The\n\nNext", "The cat", "The cat\n\nNext"),
        ("teh end", "the end", "the end.", "the end."),
        ("Keep. Cut this out.", "Keep.", "Keep. Cut all this out.", "Keep.all "),
        ("a ", "a c", "a", "a c"),
        ("图书馆很大", "旧图书馆很大", "图书馆很安静", "旧图书馆很安静"),
        ("मीरा आई", "मीरा घर आई", "मोर आई", "मोर घर आई"),
        ("la " * 900, "so " + "la " * 900 + "do", "la " * 450 + "mi " + "la " * 450, None),
    ],
)
def test_changes_to_different_words_both_stand(base, mine, theirs, merged):
    found = merge(base, mine, theirs)
    assert (found.kept, found.clashed) == (merged or f"so {theirs}do", False)


def test_a_clash_is_over_the_same_words_alone():
    found = merge("A red door. Shut.", "A blue door. Shut.", "A green door. Shut tight.")
    assert found.kept == "A blue door. Shut tight."
    assert found.other == "A green door. Shut tight."


texts = st.text(st.sampled_from("ab \n.图😀"), max_size=40)


@given(texts, texts)
def test_edits_make_the_new_text_and_a_lone_writer_is_never_changed(old, new):
    assert apply_edits(edits_between(old, new), old) == new
    assert merge(old, new, old).kept == merge(old, old, new).kept == new


def test_the_costliest_texts_are_compared_in_a_bounded_number_of_steps():
    dice = random.Random(1)
    old, new = ([dice.choice("图书馆") for _ in range(40_000)] for _ in range(2))
    matcher = diff._Matcher(old, new)
    list(matcher.matches(0, len(old), 0, len(new)))
    assert diff.MAX_STEPS < matcher.steps < diff.MAX_STEPS + len(old)
    assert apply_edits(edits_between("".join(old), "".join(new)), "".join(old)) == "".join(new)


class Writer:
    """Does what static/js/text/autosave.js does."""

    def __init__(self, cast, seat, row, field="text"):
        self.browser, self.address = client_for(seat), cast.url("write")
        self.names = {"row": row.uid, "field": field}
        self.seen = self.text = getattr(row, field)
        self.unanswered, self.saves, self.caret = None, 0, len(self.text)

    def post(self, text, key, splices=""):
        data = self.names | {"text": text, "seen": self.seen, "splices": splices}
        reply = self.browser.post(self.address, data, headers={"Idempotency-Key": key})
        assert reply.status_code == 200, reply.text
        return reply.json()

    def save(self, *, hears=True, splices=""):
        self.saves += 1
        sent, key = self.unanswered = self.unanswered or (self.text, f"{id(self)}-{self.saves}")
        edits = [TextEdit(*each) for each in self.post(sent, key, splices)["edits"]]
        if not hears:
            return
        self.unanswered, self.seen = None, sent
        if self.text == sent:
            self.seen = self.text = apply_edits(edits, sent)
            self.caret += sum(len(e.text) - e.end + e.start for e in edits if e.end < self.caret)

    def type(self, letters):
        start = self.caret
        self.text = self.text[:start] + letters + self.text[start:]
        self.caret += len(letters)
        self.save(splices=f"{start} {start} {len(letters)}")

    def write(self, old, new):
        assert old in self.text
        self.text = self.text.replace(old, new, 1)
        self.save()


class OldPage(Writer):
    """Does what the first release did: it has no keys, and never changes the text being typed."""

    def save(self, *, hears=True):
        reply = self.post(self.text, "")
        self.seen = reply["text"] if hears else self.seen


@pytest.fixture
def page(cast):
    made = chronicle.get_or_create_page(cast.player, Page.Kind.NOTE, "The lodge")
    autosave.save_text(cast.player, made.uid, "text", "😀 A red door.\n\nA cold room.", seen="")
    return Page.objects.get(pk=made.pk)


def stored(page):
    return Page.objects.get(pk=page.pk).text


def conflicts(page):
    shown = autosaved_text(
        Page.objects.get(pk=page.pk), "text", EditConflict.objects.filter(removed=False)
    )
    return [[(each.current, each.other) for each in box.passages] for box in shown.conflicts]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_three_writers_who_go_offline_and_return_lose_no_word(cast, page, seed):
    dice = random.Random(seed)
    writers = [Writer(cast, seat, page) for seat in (cast.dean, cast.player, cast.other_player)]
    offline, typed, deleted = set(), set(), set()
    for step in range(90):
        writer = dice.choice(writers)
        if dice.random() < 0.15:
            offline ^= {writer}
        words = list(re.finditer(r"w\d+x", writer.text))
        new = [f"w{step}{part}x" for part in range(dice.randint(1, 3))]
        move = dice.choice(["add", "add", "append", "replace", "delete"]) if words else "append"
        start, end = dice.choice(words).span() if words else (0, 0)
        if move in ("add", "append"):
            start = end = end if move == "add" else len(writer.text)
        new = [] if move == "delete" else new
        gap = dice.choice([" ", " the ", ". ", "\n\n"]) if start == end else ""
        typed |= set(new)
        deleted.add(writer.text[start:end])
        writer.text = writer.text[:start] + gap + " ".join(new) + writer.text[end:]
        if writer not in offline:
            writer.save(hears=dice.random() > 0.2)
    for writer in writers * 4:
        writer.save()

    kept = re.findall(r"\w+", stored(page))
    aside = re.findall(r"\w+", " ".join(other for box in conflicts(page) for _, other in box))
    assert typed - deleted <= {*kept, *aside}
    assert [word for word in kept if word in typed and kept.count(word) > 1] == []
    assert {writer.text for writer in writers} == {stored(page)}
    assert len(conflicts(page)) <= len(writers)


def test_two_people_typing_letter_by_letter_keep_whole_sentences(cast, page):
    one, other = Writer(cast, cast.player, page), Writer(cast, cast.dean, page)
    first, second = " It sticks in the wet.", " Nobody sleeps in it."
    for count, (letter, other_letter) in enumerate(zip(first, second.ljust(22), strict=True)):
        one.write(f"door.{first[:count]}", f"door.{first[:count]}{letter}")
        other.text += other_letter.strip() if count >= len(second) else other_letter
        other.save()
    assert stored(page) == f"😀 A red door.{first}\n\nA cold room.{second}"
    assert not EditConflict.objects.exists()


@pytest.mark.parametrize("lead", ["", " ", "\n"])
@pytest.mark.parametrize("seed", range(3))
def test_people_who_all_type_at_the_end_keep_whole_sentences_that_begin_alike(
    cast, page, lead, seed
):
    dice = random.Random(seed)
    sentences = ["The water is black.", "The rope is cut.", "Then the bell rings."]
    seats = (cast.dean, cast.player, cast.other_player)
    left = {Writer(cast, s, page): lead + words for s, words in zip(seats, sentences, strict=True)}
    while typing := [writer for writer, letters in left.items() if letters]:
        writer, count = dice.choice(typing), dice.choice([0, 1, 1, 3])
        writer.type(left[writer][:count])
        left[writer] = left[writer][count:]
    assert [each for each in sentences if each not in stored(page)] == []
    assert not EditConflict.objects.exists()


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "kept", "other"),
    [
        ("Owes 5 coins", "Owes 15 coins", "Owes 50 coins", "Owes 15 coins", "Owes 50 coins"),
        ("A red door", "A reddish door", "A redder door", "A reddish door", "A redder door"),
        (
            "The miller was kind every day",
            "The miller was rich every day",
            "Nobody has seen him since",
            "Nobody has seen him since",
            "The miller was rich every day",
        ),
    ],
)
def test_a_clash_leaves_standing_what_one_of_them_wrote(base, mine, theirs, kept, other):
    found = merge(base, mine, theirs)
    assert (found.kept, found.other) == (kept, other)


def test_a_clash_after_a_swap_keeps_the_words_that_were_swapped_in(cast):
    def write(seat, text, seen):
        autosave.save_text(seat, cast.margot, "concept", f"A {text} poet", seen=seen)

    write(cast.player, "kind", "")
    write(cast.player, "rich", "A kind poet")
    write(cast.dean, "poor", "A kind poet")
    rival = EditConflict.objects.get()
    autosave.resolve_conflict(cast.player, rival.uid, keep=True, revision=rival.revision)
    with pytest.raises(StaleTap):
        autosave.resolve_conflict(cast.dean, rival.uid, keep=True, revision=rival.revision)
    write(cast.dean, "broke", "A poor poet")
    assert "rich" in EditConflict.objects.get().text


def test_a_short_word_from_an_old_page_is_not_taken_for_a_repeat_of_a_longer_one():
    found = merge("Note.", "Note. He", "Note. Her ring is gone.", maybe_resent=True)
    assert found.kept == "Note. He Her ring is gone."


@pytest.mark.parametrize("splices", ["0 0 1", "9 2 1", "99999 99999 1", "0 0 0 0"])
def test_splices_that_do_not_make_the_text_are_ignored(cast, page, splices):
    writer = Writer(cast, cast.player, page)
    Writer(cast, cast.dean, page).write("red", "blue")
    writer.text += "!"
    writer.save(splices=splices)
    assert stored(page) == "😀 A blue door.\n\nA cold room.!"


@pytest.fixture
def clash(cast, page):
    mine, theirs = Writer(cast, cast.player, page), Writer(cast, cast.dean, page)
    for old, my_word, their_word in (("red", "blue", "green"), ("cold", "warm", "damp")):
        theirs.write(old, their_word)
        mine.write(old, my_word)
    theirs.save()
    theirs.write("room.", "room. Later words.")
    return EditConflict.objects.get()


def test_one_writers_clashes_share_one_box_that_holds_only_those_words(cast, page, clash):
    assert conflicts(page) == [[("blue", "green"), ("warm", "damp")]]


def test_keeping_both_adds_the_other_words_and_doubles_nothing(cast, page, clash):
    autosave.keep_both_versions(cast.player, clash.uid)
    assert stored(page) == "😀 A blue green door.\n\nA warm damp room. Later words."
    assert conflicts(page) == []


def test_the_other_words_can_be_swapped_in_and_back_or_let_go(cast, page, clash):
    autosave.resolve_conflict(cast.player, clash.uid, keep=True)
    assert stored(page) == "😀 A green door.\n\nA damp room. Later words."
    assert conflicts(page) == [[("green", "blue"), ("damp", "warm")]]
    autosave.resolve_conflict(cast.player, clash.uid, keep=False)
    assert conflicts(page) == []


def test_a_conflict_from_the_first_release_shows_and_keeps_only_what_differs(cast, page):
    other = "😀 A red door.\n\nA cold room. With a key."
    rival = EditConflict.objects.create(table=cast.table, row=page.uid, field="text", text=other)
    assert conflicts(page) == [[("", " With a key.")]]
    autosave.keep_both_versions(cast.player, rival.uid)
    assert stored(page) == other


def test_words_that_were_erased_do_not_come_back_with_another_writers_edit(cast, page):
    late = Writer(cast, cast.player, page)
    Writer(cast, cast.dean, page).write("\n\nA cold room.", "")
    late.write("cold room", "cold dark room")
    assert ("cold" in stored(page), "dark" in stored(page)) == (False, True)


def test_a_page_from_the_first_release_erases_nothing_and_repeats_nothing(cast, page):
    old, new = OldPage(cast, cast.player, page), Writer(cast, cast.dean, page)
    old.text += " A key."
    old.save(hears=False)
    new.save()
    new.write("door.", "door, ajar.")
    new.write("key.", "key. A bell.")
    old.save()
    old.write("cold", "very cold")
    assert stored(page) == "😀 A red door, ajar.\n\nA very cold room. A key. A bell."


def test_two_names_typed_into_one_empty_line_are_a_choice(cast):
    for seat, name in ((cast.dean, "Foundling"), (cast.other_player, "Old Money")):
        stands = autosave.save_text(seat, cast.corvin, "background", name, seen="").row.background
    assert (stands, EditConflict.objects.get().text) == ("Old Money", "Foundling")


def test_a_merge_that_would_not_fit_is_refused_and_changes_nothing(cast, page):
    one, other = Writer(cast, cast.player, page), Writer(cast, cast.dean, page)
    one.write("door.", "door. " + "a" * 15_000)
    data = other.names | {"seen": other.seen, "text": other.seen + "b" * 15_000}
    reply = other.browser.post(other.address, data)
    assert "there is room for 20000" in reply.json()["problem"]
    assert stored(page) == one.text


def test_a_resent_save_with_no_key_is_not_added_twice(cast):
    for text in ("A ke", "A ke", "A key"):
        stands = autosave.save_text(cast.player, cast.margot, "notes", text, seen="").row.notes
    assert (stands, EditConflict.objects.exists()) == ("A key", False)


def test_a_deleted_handout_cannot_be_read_by_asking_to_write_on_it(cast):
    handout = jot(cast.dean, Page.Kind.HANDOUT, "The will", "All to the Bursar.")
    reveals.reveal_page(cast.dean, handout.uid)
    chronicle.delete_page(cast.dean, handout.uid)
    reply = client_for(cast.player).get(cast.url("page", handout.uid), {"edit": "on"})
    assert (reply.status_code, "Bursar" in reply.text) == (200, False)


def test_a_hidden_pages_conflict_becomes_a_sealed_version_when_it_is_revealed(cast):
    prep = jot(cast.dean, Page.Kind.NOTE, "The miller", "He is kind.")
    for word in ("guilty", "rich"):
        autosave.save_text(cast.dean, prep.uid, "text", f"He is {word}.", seen="He is kind.")
    reveals.reveal_page(cast.dean, prep.uid)
    assert not EditConflict.objects.exists()
    assert {each.row for each in PageVersion.objects.filter(text="He is guilty.")} == {
        prep.sealed.uid
    }


def test_backspacing_over_anothers_sentence_keeps_one_version_and_over_ones_own_none(cast, page):
    one, other = Writer(cast, cast.dean, page), Writer(cast, cast.player, page)

    def backspace(writer, times):
        writer.save()
        for _ in range(times):
            writer.text = writer.text[:-1]
            writer.save(splices=f"{len(writer.text)} {len(writer.text) + 1} 0")

    other.write("red", "old red")
    one.type(" Hm.")
    before = PageVersion.objects.count()
    backspace(one, 4)
    assert PageVersion.objects.count() == before
    one.write("room.", "room. The code is 4471.")
    backspace(other, 18)
    assert PageVersion.objects.count() == before + 1
    assert ("4471" in PageVersion.objects.latest("pk").text, "4471" in stored(page)) == (
        True,
        False,
    )
