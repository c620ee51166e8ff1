"""Each kind of purchase in a newcomer's words."""

from dataclasses import dataclass

from rules.engine.ink.character.advancement import PurchaseKind
from rules.engine.ink.magic.spells import Family


@dataclass(frozen=True)
class PurchaseText:
    title: str
    in_play: str
    # Asked above the choices, for a kind that has any.
    question: str = ""


FAMILY_EXAMPLES = {
    Family.GLAM.label: "Illusion, disguise and persuasion",
    Family.GORE.label: "Wounds, hunger and raw strength",
    Family.GIFT.label: "Healing, protection and flight",
}
PURCHASE_TEXT = {
    PurchaseKind.RAISE: PurchaseText(
        "Get better at something",
        "Its die grows a size, so those rolls work more often.",
        "What will they get better at?",
    ),
    PurchaseKind.CLASS_SKILL: PurchaseText(
        "Learn something new",
        "One more kind of roll gets an extra four-sided die.",
        "What else have they studied?",
    ),
    PurchaseKind.CUSTOM_SKILL: PurchaseText(
        "Learn anything at all",
        "A kind of roll from outside their calling gets an extra four-sided die.",
        "What else have they picked up?",
    ),
    PurchaseKind.COMPETENCE: PurchaseText(
        "Be tougher in a fight", "Their hits do 1 more harm, and hits on them do 1 less."
    ),
    PurchaseKind.SPELL_SLOT: PurchaseText(
        "Make room for a spell", "It starts empty. They design and research the spell in play."
    ),
    PurchaseKind.AFFINITY: PurchaseText(
        "Have a special knack",
        "Such as finding clues, or withstanding monsters. They only ever get one.",
        "Which knack is theirs, for life?",
    ),
    PurchaseKind.SYNTHESIS: PurchaseText(
        "Gain a magical power",
        "Such as flying, healing or talking with animals. It needs no research.",
        "What kind of magic draws them?",
    ),
    PurchaseKind.MASTERY: PurchaseText(
        "Hit harder with a weapon",
        "Hits with that kind of weapon add a die of harm.",
        "Which weapons have they trained with?",
    ),
    PurchaseKind.SPELL_MASTERY: PurchaseText(
        "Hit harder with a spell",
        "Hits with that spell add a die of harm.",
        "Which spell have they practised?",
    ),
    PurchaseKind.PIGMENTATION: PurchaseText("Gain a power of the ink", ""),
}
