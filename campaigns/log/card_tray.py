"""The tray that shows one card, with its buttons and its history."""

from campaigns.chronicle.maps.display import revealed_picture
from campaigns.games.interface import characters_in_play, game_of
from campaigns.live.snapshot import TableSnapshot
from campaigns.log.follow_ups import follow_ups
from rules.log.cards import Note, card_for, has_hidden_figures
from rules.log.history import entries_on
from rules.log.undo import may_undo
from rules.models import Card, Seat
from rules.text.display import autosaved_text, conflicts_at
from rules.web.trays import CLOSE_TRAY, how_long_ago, tray


def card_tray(snapshot: TableSnapshot, seat: Seat, card: Card, *, peek: bool = False) -> str:
    view = card_for(seat, card, peek=peek)
    if view is None:
        return CLOSE_TRAY
    game = game_of(seat.table)
    plays = characters_in_play(snapshot).uids_played_by(seat)
    writes = not view.sealed and game.who_may_write_on(card) & plays
    entries = entries_on(card)
    is_secret = seat.is_dean and (card.sealed or has_hidden_figures(card))
    return tray(
        seat,
        "campaigns/log/card.html",
        card=view,
        lesson=snapshot.table.campaign.is_lesson,
        buttons=game.card_buttons(snapshot, seat, card, view),
        follow_ups=follow_ups(snapshot, seat, view),
        handout=revealed_picture(seat, card, peek=peek) if isinstance(view.state, Note) else None,
        is_author=bool(entries) and entries[0].seat_id == seat.pk,
        peeking=is_secret and (peek or seat.sees_sealed),
        may_peek=is_secret and not (peek or seat.sees_sealed or view.sealed),
        story=autosaved_text(card, "words", snapshot.load(conflicts_at)) if writes else None,
        history=[
            {
                "revision": entry.revision,
                "summary": entry.summary,
                "by": entry.seat.name if entry.seat else "",
                "when": how_long_ago(entry.at),
                "undone": (undone := entry.undone),
                "undoable": not undone and may_undo(seat, entry, plays),
            }
            for entry in entries
        ],
    )
