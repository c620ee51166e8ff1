"""Saving a text field as it is typed, and resolving conflicts between two writers."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.autosave import comments
from campaigns.chronicle import actions as chronicle
from campaigns.chronicle import topics
from campaigns.chronicle.markdown.comments import MARKER, CommentedText, escape_markers
from campaigns.chronicle.people import introductions
from campaigns.chronicle.pictures.attachments import attach_named, picture_names
from campaigns.chronicle.versions import actions as versions
from campaigns.games.interface import game_of
from campaigns.models import Page, SealedHalf
from campaigns.models.chronicle import TEXT_LENGTH
from campaigns.plan import notes
from rules import rate_limits
from rules.db.transactions import read_snapshot, write_transaction
from rules.engine.refusal import Refusal
from rules.log.recording import Recording, recording
from rules.log.stale_taps import StaleTap
from rules.models import EditConflict, Row, Seat
from rules.text import actions as text_actions
from rules.text.actions import MAX_MERGE_LENGTH
from rules.text.diff import TextEdit, edits_between
from rules.text.outside_lock import retried_with_results
from rules.text.recent_edits import Splice, edits_since


@dataclass(frozen=True)
class SaveResult:
    row: Row
    # The writer's own text, tidied as it would be stored.
    own: str
    # The edits that turn the text as it was sent into the merged text.
    edits: list[TextEdit]


@retried_with_results
def save_text(
    seat: Seat, uid: str, field: str, text: str, *, seen: str, splices: Sequence[Splice] = ()
) -> SaveResult:
    """`seen` is the text before the writer's change. If equal, this only fetches others' edits."""
    if text == seen and not splices:
        return _fetch_edits(seat, uid, field, text)
    with recording(seat) as action:
        row = _writable_row(action, uid, field)
        if not _has_comments(seat, row, text, seen):
            return _save(action, row, field, text, seen, splices)
        assert isinstance(row, Page)
        own = text_actions.clean_text(row, field, text)
        before, typed = CommentedText(seen[:MAX_MERGE_LENGTH]), CommentedText(text)
        comments.require_comments_stay_hidden(before, typed)
        saved = _save(action, row, field, typed.public, before.public, ())
        sealed = comments.with_comments_updated(row.sealed.text, before, typed)
        _store(action, row.sealed, field, _clean_sealed(row.sealed, sealed))
        return SaveResult(row, own, comments.edits_around_comments(typed, saved.edits))


def _save(
    action: Recording, row: Row, field: str, text: str, seen: str, splices: Sequence[Splice]
) -> SaveResult:
    own = text_actions.clean_text(row, field, text)
    if isinstance(row, Page) and action.seat.is_dean and introductions.has_sealed(row, seen):
        _add_under_seal(action, row.sealed, text, seen)
        return SaveResult(row, own, [TextEdit(0, len(text), row.text)])
    # Without an idempotency key, the merge has to detect a repeated save by itself.
    maybe_resent = not action.seat.idempotency_key
    merged = text_actions.merged_with_stored(
        row, field, text, seen, splices=list(splices), maybe_resent=maybe_resent
    )
    kept = own if merged.kept == text else text_actions.clean_text(row, field, merged.kept)
    _store(action, row, field, kept, merged.from_theirs)
    if merged.clashed:
        text_actions.record_conflict(action, row, field, merged)
    stored = getattr(row, field)
    return SaveResult(row, own, merged.from_mine if stored == kept else edits_between(own, stored))


def _has_comments(seat: Seat, row: Row, *texts: str) -> bool:
    return seat.is_dean and _is_shared_page(row) and any(MARKER in each for each in texts)


def _is_shared_page(row: Row) -> bool:
    return isinstance(row, Page) and not row.private


def _clean_sealed(half: SealedHalf, text: str) -> str:
    if len(text) > max(TEXT_LENGTH, len(half.text)):
        raise Refusal("The sealed half is full, so this comment does not fit.", "text")
    return text.replace("\r\n", "\n")


@retried_with_results
def resolve_conflict(seat: Seat, uid: str, *, keep: bool, revision: int | None = None) -> None:
    """With `keep`, replace the current words with the conflict's. Otherwise discard those."""
    with recording(seat) as action:
        conflict = _get_unchanged_conflict(action, uid, revision)
        row = _writable_row(action, conflict.row, conflict.field)
        if keep:
            _store(action, row, conflict.field, text_actions.swap_conflict(action, row, conflict))
        else:
            text_actions.dismiss_conflict(action, row, conflict)


@retried_with_results
def keep_both_versions(seat: Seat, uid: str, *, revision: int | None = None) -> None:
    with recording(seat) as action:
        conflict = _get_unchanged_conflict(action, uid, revision)
        row = _writable_row(action, conflict.row, conflict.field)
        _store(action, row, conflict.field, text_actions.keep_both_versions(action, row, conflict))


def _add_under_seal(action: Recording, half: SealedHalf, text: str, seen: str) -> None:
    """These words were typed while the page was hidden, so they follow the rest."""
    merged = text_actions.merged_with_stored(
        half, "text", text, seen, splices=[], maybe_resent=True
    )
    _store(action, half, "text", text_actions.clean_text(half, "text", merged.kept))
    if merged.clashed:
        text_actions.record_conflict(action, half, "text", merged)


def _fetch_edits(seat: Seat, uid: str, field: str, text: str) -> SaveResult:
    """Every open editor asks after each save, so this seldom locks or counts as an action."""
    if seat.removed or seat.is_screen:
        raise Refusal("This seat cannot act at the table.")
    with read_snapshot():
        # The permission checks take a Recording. This one is never committed.
        row = _writable_row(Recording(seat.table, seat), uid, field)
        own = public = text_actions.clean_text(row, field, text)
        if has_comments := _has_comments(seat, row, own):
            text = public = CommentedText(own).public
        edits = [] if public == getattr(row, field) else edits_since(row, field, public)
    if edits is None:
        # Any other text needs a diff, whose cost the client chooses.
        if seat.is_rate_limited:
            with write_transaction():
                rate_limits.ACTION_LIMIT.count(seat.pk)
        edits = text_actions.merged_with_stored(
            row, field, text, text, splices=[], maybe_resent=False
        ).from_mine
    if has_comments:
        edits = comments.edits_around_comments(CommentedText(own), edits)
    return SaveResult(row, own, edits)


def _get_unchanged_conflict(action: Recording, uid: str, revision: int | None) -> EditConflict:
    """Check the conflict's own revision, since autosave redraws it apart from the page."""
    conflict = action.find(EditConflict, uid, "text")
    if revision not in (None, conflict.revision):
        raise StaleTap("Those words had just changed, so that tap was not counted.")
    return conflict


def _store(
    action: Recording, row: Row, field: str, text: str, edits: Sequence[TextEdit] = ()
) -> None:
    # In the Dean's editor, a marker that someone else typed would open a comment.
    if _is_shared_page(row) and MARKER in text:
        text, edits = escape_markers(text), ()
    if isinstance(row, Page | SealedHalf):
        attach_named(action, row, picture_names(text) - picture_names(row.text))
        versions.save_version_if_due(action, row, text, edits)
    if isinstance(row, Page) and text != row.text:
        topics.record_typing(action, row, text)
    text_actions.store_text(action, row, field, text, edits)


def _writable_row(action: Recording, uid: str, field: str) -> Row:
    shared = chronicle.writable_row(action, uid) or notes.writable_row(action, uid)
    return shared or game_of(action.table).writable_row(action, uid, field)
