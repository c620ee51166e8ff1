version: 2
game: ink
name: The Night School
official: false
backgrounds:
  - name: Lamplighter
    feature: "After dark: on ladders and in alleys"
flaws:
  - No
  - {name: Pedant, note: "Small errors, large speeches"}
  - {name: Vain, hidden: true}
weapon_families:
  - {key: poles, name: Lamp Poles, examples: Hooks and snuffers}
classes:
  - name: Occultist
    blurb: You read by the wrong light.
    skills:
      - {name: Stargazing, tags: [Search, Spellcasting], does: The sky}
    equipment:
      - - {name: A brass snuffer, family: Lamp Poles}
        - A tinderbox
    pigmentations:
      - name: Wick
        text: Your pupils smoulder.
        power: {kind: bonus, amount: 2, tags: [Search]}
      - name: Flare
        needs: [Wick]
        power: {kind: extra_d10, tags: [Attack]}
        cost: {stress: 1}
        limit: scene
given_names: [Ada]
family_names: [Null]
concepts: [A sleepless tutor]
people: [The Watchman]
debt_causes: [A borrowed ladder]
foes:
  - name: Moth King
    about: Goes for the light.
    figures: {folk: false, competence: 3, attack_die: d6, damage_dice: 2d4, max_stress: 8}
elements:
  preparation: [Slow]
  target: [Shadow]
  component: [Tallow]
  effect:
    - {name: Singeing, text: It burns., harms: true}
misspells:
  - {name: Smoke, text: It follows you.}
spells:
  - {name: Snuff, preparation: Slow, target: Shadow, component: Tallow, effect: Singeing}
mysteries:
  - title: Who Put Out the Lamps?
    crux: The street is dark.
    answers: [Hunger, A wing, By night, The Moth King]
    false_leads: [Thrift, A pole, By day]
    people:
      - {name: The Chandler, about: Sells more lately., secret: Innocent.}
    notes: |-
      Begin at dusk.

      End at dawn.
    fight: {name: The last lamp, foes: [Moth King, Moth King]}
    scenes:
      - name: The shop
        words: Every wick is new.
        notes: He has heard wings.
        people: [The Chandler]
        test: Count the candles
        tags: [Search]
      - {name: The last lamp, clock: The flame gutters, has_fight: true}
improv:
  names: [Ned Tallow, {name: Nobody, hidden: true}]
  strangers: ["Tall, and wet to the knee."]
  wants: [a light.]
  secrets: [They cannot read.]
  places:
    - {name: The lamp room, text: It smells of oil.}
  rumours: ["One thing is sure: the oil is watered."]
end: true
