"""The example outline that the paste page shows for each kind of list."""

from rules.packs.ink import schema
from rules.packs.schema import PackModel

EXAMPLES: dict[type[PackModel], str] = {
    schema.Pigmentation: (
        "First Blot: It itches near a lie. [+1 Search]\n"
        "  Wet Ink: It never quite dries. [another d10 on Stealth, 1 Stress]\n"
        "  Dry Wit: You are hard to tire. [1 less Stress on Social or Resist]\n"
        "    Last Word: The dead finish a sentence. [needs Wet Ink, 2 Rest, once a session]"
    ),
    schema.PackSkill: (
        "Rowing: Boats and blisters [Mobility]\nHeckling: From the back [Social, Resist]"
    ),
    schema.Equipment: "A cracked oar [Staves]\nA lantern with a green pane",
    schema.Background: "Lock-keeper’s Child: On canals\nWard of Court: Among lawyers",
    schema.PackFlaw: "Pedant: You cannot let it pass\nLight Sleeper: Every stair wakes you",
    schema.WeaponFamily: "Whips: Crops and bell ropes\nThrown: Darts and inkwells",
    schema.PackFoe: (
        "Bulldog: The Proctor’s man. [competence 3, armor 1, attack d4, damage d6, defends]\n"
        "Bookworm: Six feet long. [not folk, damage 2d4, penalty d4, 1 Ink Stain, max stress 8]"
    ),
    schema.RollTableRow: (
        "1. Whispered: Nobody else may hear.\n2. Inverted: It all runs backwards."
    ),
    schema.EffectRow: "1. Lulling: It brings sleep.\n2. Freezing: It bites with cold. [harms]",
    schema.WrittenSpell: (
        "Hush: Nobody can raise their voice. "
        "[preparation Sudden, target Area, component Gestured, effect Binding]"
    ),
    schema.Mystery: "Who Rang the Bell?: It rang at three, and it has no rope.",
    schema.Suspect: "The Verger: Has the only key.\nMiss Orme: Was seen on the stair.",
}
