"""Loading the sailors at a Table, with their ties and the Help that they have been given."""

from collections.abc import Iterator

from django.utils.functional import cached_property

from rules.engine.named import Named
from rules.engine.refusal import Refusal
from rules.models import Card, Seat, Table
from sheets.models.salt import Sailor, Tie
from sheets.salt.cards import SaltRollCard


class Crew:
    def __init__(self, table: Table) -> None:
        self.table = table
        aboard = Sailor.objects.filter(table=table, removed=False, fate="")
        aboard = aboard.prefetch_related("picks")
        self._sailors: dict[str, Sailor] = {each.uid: each for each in aboard}

    def __iter__(self) -> Iterator[Sailor]:
        return iter(self._sailors.values())

    def __len__(self) -> int:
        return len(self._sailors)

    def get(self, uid: str) -> Sailor | None:
        return self._sailors.get(uid)

    def sailor(self, uid: str) -> Sailor:
        if uid not in self._sailors:
            raise Refusal("That sailor is no longer aboard.")
        return self._sailors[uid]

    def played_by(self, seat: Seat, uid: str) -> Sailor:
        sailor = self.sailor(uid)
        if not sailor.is_playable_by(seat):
            raise Refusal(f"You do not play {sailor.name}.")
        return sailor

    def uids_played_by(self, seat: Seat) -> frozenset[str]:
        return frozenset(each.uid for each in self if each.is_playable_by(seat))

    def helpers_of(self, sailor: Sailor) -> tuple[Named, ...]:
        """Who gives the sailor a die (Z5). Read from the Help cards, so amendments count."""
        rolls = (self._help_rolls[uid] for uid in sailor.helped_by if uid in self._help_rolls)
        scene = self.table.scene_of(sailor.uid)
        good = (each for each in rolls if each.gives_a_die and each.scene == scene)
        return tuple({each.sailor.key: each.sailor for each in good}.values())

    def unplayed(self) -> list[Sailor]:
        """The sailors who have no player, or whose player has left."""
        seated = Seat.objects.filter(table=self.table, removed=False).values_list("pk", flat=True)
        return [each for each in self if each.player_id not in seated]

    @cached_property
    def _help_rolls(self) -> dict[str, SaltRollCard]:
        uids = [uid for each in self for uid in each.helped_by]
        rolls = Card.objects.filter(table=self.table, kind=SaltRollCard.kind, removed=False)
        return {card.uid: SaltRollCard.of(card) for card in rolls.filter(uid__in=uids)}

    @cached_property
    def ties(self) -> list[Tie]:
        ties = Tie.objects.filter(table=self.table, removed=False)
        return list(ties.select_related("sailor", "other"))
