"""The book's Affinities and Synthesis features, as a sheet describes them."""

from dataclasses import dataclass

AFFINITY = "Affinity"
XENOTH = "Xenoth"


@dataclass(frozen=True)
class Ability:
    family: str
    name: str
    does: str


_BY_FAMILY = {
    AFFINITY: {
        XENOTH: "Eldritch effects, and Foes who are not Folk, deal you 1 less Stress.",
        "Savant": "Add half your Competence to Search tests.",
        "Soulbound": "A d10 within half your Competence keeps your last Stress slot empty.",
        "Replicator": "Cast from where a willing creature in sight is standing.",
    },
    "Glam": {
        "Charm": "For 1 Stress, roll another d10 on a Social test and keep the best.",
        "Illusionist": "Conjure an image, Competence feet a side. Sound costs 1 Stress.",
        "Incorporeal": "Walk through things, though not through people.",
        "Shapeshifter": "Become any creature of one kind that you choose.",
        "Spellweaver": "Begin each Spell inquiry with one element known.",
        "Voice Artist": "Mimic any person or beast exactly.",
        "Animal Speaker": "Converse with animals.",
        "Diminutive": "For 1 Stress, shrink to a mouse’s size for as long as you like.",
        "Wake": "Breathe water, and swim without testing.",
        "Sympathist": "For 1 Stress, add half your Competence when casting at a creature.",
    },
    "Gore": {
        "Sunder": "Foes to whom you deal Stress mark 1 more.",
        "Blood Clot": "For 1 Stress, take your Competence off the harm to an ally in sight.",
        "Cursed Strike": "Once an encounter, your weapon’s Stress sticks for 10 minutes.",
        "Vampiric": "For 2 Rest, clear the Stress that you have just dealt an enemy.",
        "Crippling Blow": "Your weapon’s hit pins its target until your next turn.",
        "Regenerate": "Lost limbs and organs grow back when you clear 3 or more Stress.",
        "Powerful Feelings": "Follow an emotional urge to bank +1 for a relevant test.",
        "Brute Strength": "Roll another d10 to shift or hold a superhuman weight.",
        "Ritualist": "Cast your Ritual Spells as Meditative.",
        "Bloody Caster": "For 1 Stress, lift a failed casting to 7.",
    },
    "Gift": {
        "Invested Strike": "Attack at −2 to deal 2 more.",
        "Vigilance": "Neither you nor allies in sight can be Surprised.",
        "Medic": "For 1 Rest, clear 1 Stress from an ally by touch.",
        "Good Intentioned": "Your honest word is believed, and acting on it banks +1.",
        "Warden": "Add 2 when casting a Healing or Guarding Spell.",
        "Altruist": "In danger for others, you get +1 to tests and they get +1 Armor.",
        "Philanthropist": "Clear 1 Stress by giving something dear to someone in need.",
        "Holy Wings": "For 1 Stress, fly for an hour.",
        "Comforting Meal": "Cook at night: all who eat clear 2 Stress and bank +1 for tomorrow.",
        "Abjurative Sculpting": "Cast your Area Spells as Array.",
    },
}

ABILITIES = {
    name: Ability(family, name, does)
    for family, members in _BY_FAMILY.items()
    for name, does in members.items()
}
