"""Who plays a sailor, whom they are tied to, and how their voyage ends."""

from rules import packs
from rules.engine.refusal import Refusal
from rules.models import Card, Entry, Offer, Row, Seat
from rules.recording import Recording, recording, require_dean
from sheets.models import Pick, Sailor, Tie
from sheets.salt.cards import Bargain, Rolled
from sheets.salt.crew import Crew


def claim(seat: Seat, uid: str) -> None:
    with recording(seat) as entry:
        sailor = Crew(entry.table).sailor(uid)
        if not sailor.is_held_by(seat):
            if sailor.player_id:
                raise Refusal(f"Someone else plays {sailor.name}.")
            _hand(entry, sailor, seat, Entry.Undo.AUTHOR)


def hand_over(seat: Seat, uid: str, player_uid: str) -> None:
    """With no player named, anyone may take the sailor."""
    with recording(seat) as entry:
        require_dean(seat)
        player = entry.find(Seat, player_uid, "player") if player_uid else None
        if player and player.is_screen:
            raise Refusal("The TV plays nobody.")
        if (sailor := Crew(entry.table).sailor(uid)).player != player:
            _hand(entry, sailor, player, Entry.Undo.DEAN)


def seal_fate(seat: Seat, uid: str, fate: Sailor.Fate | None) -> None:
    """With no fate, they come back aboard."""
    with recording(seat) as entry:
        require_dean(seat)
        sailor = entry.find(Sailor, uid, "sailor")
        if sailor.fate == (fate or ""):
            return
        entry.set(sailor, fate=fate.value if fate else "", helped_by=[])
        for offer in Offer.objects.filter(table=entry.table, subject=uid, removed=False):
            entry.set(offer, removed=True)
        title = f"{sailor.name} is {fate.label if fate else 'back aboard'}"
        entry.note("anchor", title, undo=Entry.Undo.DEAN, subject=uid)


def tie(seat: Seat, uid: str, other_uid: str) -> Tie:
    with recording(seat) as entry:
        crew = Crew(entry.table)
        sailor, other = crew.played_by(seat, uid), crew.sailor(other_uid)
        if sailor == other or any((t.sailor, t.other) == (sailor, other) for t in crew.ties):
            raise Refusal(f"{sailor.name} cannot have another tie to {other.name}.")
        questions = packs.salt_pack_of(entry.table).ties
        question = questions[len(crew.ties) % len(questions)]
        entry.use(sailor, other)
        made = entry.make(Tie(sailor=sailor, other=other, question=question))
        title = f"{sailor.name} has a tie to {other.name}"
        entry.note("link", title, undo=Entry.Undo.AUTHOR, subject=uid)
        return made


def another_question(seat: Seat, tie_uid: str) -> None:
    with recording(seat) as entry:
        found, questions = _own_tie(entry, tie_uid), packs.salt_pack_of(entry.table).ties
        after = questions.index(found.question) + 1 if found.question in questions else 0
        entry.touch(found, question=questions[after % len(questions)])


def cut_tie(seat: Seat, tie_uid: str) -> None:
    with recording(seat) as entry:
        found = _own_tie(entry, tie_uid)
        entry.set(found, removed=True)
        title = f"{found.sailor.name}’s tie to {found.other.name} is cut"
        entry.note("link", title, undo=Entry.Undo.AUTHOR, subject=found.sailor.uid)


def new_scene(entry: Recording, name: str) -> list[str]:
    """Help was for a roll of the scene that ends. Return whose lapses."""
    entry.set(entry.table, scene=entry.table.scene + 1, scene_name=name)
    helped = [each for each in Crew(entry.table) if each.helped_by]
    for sailor in helped:
        entry.set(sailor, helped_by=[])
    return [f"The Help for {each.name} lapses" for each in helped]


def storytellers(card: Card) -> set[str]:
    told = card.kind in (Rolled.kind, Bargain.kind) and not card.removed
    return {card.subject} if told else set()


def writable(entry: Recording, uid: str) -> Row:
    plays = Crew(entry.table).plays(entry.seat)
    for model in (Sailor, Pick, Tie, Card):
        row: Row | None = model.objects.filter(table=entry.table, uid=uid, removed=False).first()
        if row and _writers(row) & plays:
            return row
    raise Refusal("That is no longer yours to write on.")


def _writers(row: Row) -> set[str]:
    if isinstance(row, Card):
        return storytellers(row)
    return {row.sailor.uid if isinstance(row, Pick | Tie) else row.uid}


def _own_tie(entry: Recording, uid: str) -> Tie:
    found = entry.find(Tie, uid, "tie")
    Crew(entry.table).played_by(entry.seat, found.sailor.uid)
    return found


def _hand(entry: Recording, sailor: Sailor, player: Seat | None, undo: Entry.Undo) -> None:
    entry.set(sailor, player=player)
    title = f"{player.name} plays {sailor.name}" if player else f"Anyone may take {sailor.name}"
    entry.note("armchair", title, undo=undo, subject=sailor.uid)
