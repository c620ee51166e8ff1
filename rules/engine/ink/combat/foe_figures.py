"""A Foe's figures: Competence, Armor, dice and so on (rule F2)."""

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
    def stat_line(self) -> str:
        parts = [f"Armor {self.full_armor}"]
        if self.attack_die:
            parts.append(f"Attack d{self.attack_die}")
        parts.append(f"Deals {self.competence}" + "".join(f" + d{n}" for n in self.damage_dice))
        stains = {"Blood": self.blood_stain, "Ink": self.ink_stain}
        parts += [f"{amount} {what} Stain" for what, amount in stains.items() if amount]
        if self.penalty:
            parts.append(f"d{self.penalty} Penalty to hit it")
        if self.defends:
            parts.append("May Defend")
        return " · ".join(parts)
