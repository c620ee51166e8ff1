"""F2: what makes one Foe differ from another."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figures:
    folk: bool = True
    competence: int = 2
    # None means its Competence.
    armor: int | None = None
    attack_die: int = 0
    damage_dice: tuple[int, ...] = (4,)
    penalty: int = 0
    blood_stain: int = 0
    ink_stain: int = 0
    max_stress: int = 10
    defends: bool = False

    @property
    def full_armor(self) -> int:
        return self.competence if self.armor is None else self.armor

    @property
    def in_brief(self) -> str:
        stains = {"Blood": self.blood_stain, "Ink": self.ink_stain}
        damage = " + ".join((str(self.competence), *(f"d{each}" for each in self.damage_dice)))
        parts = {
            f"Armor {self.full_armor}": True,
            f"Attack d{self.attack_die}": self.attack_die,
            f"Deals {damage}": True,
            **{f"{amount} {what} Stain": amount for what, amount in stains.items()},
            f"d{self.penalty} Penalty to hit it": self.penalty,
            "May Defend": self.defends,
        }
        return " · ".join(words for words, applies in parts.items() if applies)
