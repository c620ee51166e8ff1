version: 2
name: Starter pack
official: false

backgrounds:
  - key: chapel-foundling
    name: Chapel Foundling
    feature: "Among clergy and the destitute, and in keeping faith or vigil"
  - key: gravediggers-child
    name: Gravedigger’s Child
    feature: "Around corpses, crypts and the recently bereaved"
  - key: old-money
    name: Old Money
    feature: "Among benefactors, lawyers and servants"
  - key: river-bargee
    name: River Bargee
    feature: "On water, at the docks and with cargo best left undeclared"
  - key: college-servant
    name: College Servant
    feature: "On back stairs, below stairs and wherever staff go unseen"
  - key: mill-hand
    name: Mill Hand
    feature: "With machinery, working people and hours nobody should keep"
  - key: travelling-player
    name: Travelling Player
    feature: "Before a crowd, in disguise or leaving town in a hurry"
  - key: fen-dweller
    name: Fen Dweller
    feature: "In fog and wild country, and with customs older than the Chapel"

classes:
  - key: bloodbound
    blurb: "Your heart is sworn to something, and it keeps strict time."
    skills:
      - {key: duelling, name: Duelling, tags: [Attack, Defense], does: "Blades, footwork and affairs of honour"}
      - {key: athletics, name: Athletics, tags: [Mobility], does: "Running, climbing, rowing and swimming"}
      - {key: anatomy, name: Anatomy, tags: [Search, Recovery], does: "How bodies work, and why this one stopped"}
      - {key: brawling, name: Brawling, tags: [Attack], does: "Fists, elbows and the nearest furniture"}
      - {key: fortitude, name: Fortitude, tags: [Resist], does: "Bearing pain, poison and long sermons"}
      - {key: blood-rites, name: Blood Rites, tags: [Spellcasting], does: "Magick paid for from the vein"}
    equipment:
      - - {name: A duelling sabre with three notches, family: blades}
        - {name: A boathook from the college eight, family: staves}
        - {name: Knuckledusters engraved in Latin, family: fists}
      - - {name: A surgeon’s roll and a flask of brandy}
        - {name: "A greatcoat, much darned over the heart"}
        - {name: A locket holding someone else’s blood}
    pigmentations:
      - key: black-pulse
        name: Black Pulse
        text: "A blot appears over your heart. It beats once, hard, just before the moment to strike."
        needs: []
        power: {kind: bonus, amount: 1, tags: [Attack]}
      - key: iron-gall
        name: Iron Gall
        text: The stain runs down your breastbone and sets. Effort that would break another merely bores you.
        needs: [black-pulse]
        power: {kind: less_stress, amount: 1, tags: [Resist, Mobility]}
      - key: hearts-compass
        name: Heart’s Compass
        text: "Taste a drop of someone’s blood. Until dawn, your heart leans in their direction."
        needs: [black-pulse]
        cost: {stress: 1}
      - key: ruled-ribs
        name: Ruled Ribs
        text: "Ink lines each rib like a ledger. Blows are entered there, to be dealt with later."
        needs: [iron-gall]
        power: {kind: bonus, amount: 2, tags: [Defense]}
        limit: scene
      - key: red-letter
        name: Red Letter
        text: "Your enemy’s name rises through the skin of your chest, already half crossed out."
        needs: [iron-gall]
        power: {kind: extra_d10, tags: [Attack]}
        cost: {stress: 1}
      - key: still-life
        name: Still Life
        text: "Stop your heart for up to an hour. You hear everything, and any doctor would sign the certificate."
        needs: [hearts-compass]
        cost: {rest: 2}
      - key: second-heart
        name: Second Heart
        text: "Black from collar to hip, you feel another beat start up beside your own. It has fought before."
        needs: [ruled-ribs, red-letter]
        power: {kind: bonus, amount: 3, tags: [Attack, Defense]}
        cost: {rest: 2}
      - key: lent-heartbeat
        name: Lent Heartbeat
        text: "Hold a fresh corpse to your chest and share your pulse. It lives for a hundred beats, and knows it."
        needs: [still-life]
        cost: {stress: 2}
        limit: session

  - key: crafter
    blurb: You can make anything work. Making it stop is another matter.
    skills:
      - {key: mechanisms, name: Mechanisms, tags: [Search], does: "Clockwork, engines and traps, inside and out"}
      - {key: alchemy, name: Alchemy, tags: [Spellcasting, Recovery], does: "Tinctures, reagents and controlled explosions"}
      - {key: provisioning, name: Provisioning, tags: [Mule], does: "Having packed the very thing"}
      - {key: smithing, name: Smithing, tags: [Attack, Resist], does: "Heat, hammers and putting up with both"}
      - {key: haggling, name: Haggling, tags: [Social, Mule], does: "Prices, suppliers and what fell off the barge"}
      - {key: locks, name: Locks, tags: [Stealth], does: "Doors, safes and restricted collections"}
    equipment:
      - - {name: A bookbinder’s backing hammer, family: bludgeons}
        - {name: "A home-made pistol, nearly perfected", family: pistols}
        - {name: A crossbow built from a piano, family: bows}
      - - {name: A tool roll and a scorched leather apron}
        - {name: "A case of reagents, most of them labelled"}
        - {name: A clockwork mouse and its only key}
    pigmentations:
      - key: journeyman
        name: Journeyman
        text: Ink settles on your shoulders like the straps of a pack. What you need is usually near the top.
        needs: []
        power: {kind: bonus, amount: 1, tags: [Mule]}
      - key: tempered
        name: Tempered
        text: "Blued like gun steel to the biceps, your arms no longer report heat, weight or the lateness of the hour."
        needs: [journeyman]
        power: {kind: less_stress, amount: 1, tags: [Mule, Resist]}
      - key: makers-mark
        name: Maker’s Mark
        text: "Handle a made thing and its maker’s signature surfaces on your arm, in the mood they were in."
        needs: [journeyman]
        limit: scene
      - key: exploded-view
        name: Exploded View
        text: "Diagrams crawl past your elbows, showing whatever puzzles you in parts, neatly lettered."
        needs: [tempered]
        power: {kind: extra_d10, tags: [Search]}
        cost: {rest: 1}
      - key: vambrace
        name: Vambrace
        text: "The ink on your forearms hardens into plate, riveted in a style you do not recall learning."
        needs: [tempered]
        power: {kind: bonus, amount: 2, tags: [Defense]}
        limit: scene
      - key: make-do
        name: Make Do
        text: Draw a broken thing’s missing part with ink from your wrist. It works until the ink gets wet.
        needs: [makers-mark]
        cost: {stress: 1}
      - key: spare-arms
        name: Spare Arms
        text: "The stain peels from your shoulders as a second pair of arms. They are better with tools, and smug."
        needs: [exploded-view, vambrace]
        power: {kind: bonus, amount: 3, tags: [Attack, Mule]}
        cost: {stress: 1}
      - key: prentice-piece
        name: Prentice Piece
        text: "Wring your arms over something you built. It wakes for a night, obeys you and asks difficult questions."
        needs: [make-do]
        cost: {rest: 3}
        limit: session

  - key: gambler
    blurb: "You owe Luck a fortune, so she takes care to keep you alive."
    skills:
      - {key: pistols, name: Pistols, tags: [Attack], does: "Ten paces, or fewer if nobody is counting"}
      - {key: bluffing, name: Bluffing, tags: [Social], does: "Lying with a poor hand and a pleasant face"}
      - {key: sleight-of-hand, name: Sleight of Hand, tags: [Stealth, Mule], does: "Palming cards, keys and other people’s letters"}
      - {key: reading-tells, name: Reading Tells, tags: [Search, Social], does: "What a face lets slip"}
      - {key: carousing, name: Carousing, tags: [Recovery, Social], does: "Restoring the spirits by consuming them"}
      - {key: nerve, name: Nerve, tags: [Resist, Defense], does: "Not blinking first"}
    equipment:
      - - {name: One of a pair of duelling pistols, family: pistols}
        - {name: A swordstick won from a bishop, family: blades}
        - {name: A stocking full of Iron Roaches, family: bludgeons}
      - - {name: A marked deck and an honest one}
        - {name: Evening dress and its pawn ticket}
        - {name: "A dead man’s bone dice, still warm"}
    pigmentations:
      - key: crown-blot
        name: Crown Blot
        text: A coin of ink appears beneath your hair. It prickles when the other party is about to fold.
        needs: []
        power: {kind: bonus, amount: 1, tags: [Social]}
      - key: cool-head
        name: Cool Head
        text: The stain spreads cold across your scalp. Being wholly out of your depth comes to feel like home.
        needs: [crown-blot]
        power: {kind: less_stress, amount: 1, tags: [Social, Stealth]}
      - key: long-odds
        name: Long Odds
        text: "Name a course of action. Figures trickle behind your brow, and the Dean gives you honest odds."
        needs: [crown-blot]
        limit: scene
      - key: widows-peak
        name: Widow’s Peak
        text: "Ink creeps below your hairline and tugs. You duck, and afterwards find out why."
        needs: [cool-head]
        power: {kind: bonus, amount: 2, tags: [Defense]}
        limit: scene
      - key: double-or-quits
        name: Double or Quits
        text: "Your temples blacken. For a moment you remember this going two ways, and pick the nicer."
        needs: [cool-head]
        power: {kind: extra_d10, tags: [Attack, Stealth]}
        cost: {stress: 1}
      - key: binding-wager
        name: Binding Wager
        text: "Touch brows on a bet. The loser must pay, even if the stake was a memory, a talent or a surname."
        needs: [long-odds]
        cost: {stress: 1}
        limit: day
      - key: the-house
        name: The House
        text: "The stain closes over your face like a domino mask. Briefly, you are the one who always wins."
        needs: [widows-peak, double-or-quits]
        power: {kind: bonus, amount: 3, tags: [Social, Combat, Resist]}
        limit: session
      - key: misdeal
        name: Misdeal
        text: "Shake your black head and the last few seconds are dealt again. Only you recall them; you, and the dealer."
        needs: [binding-wager]
        cost: {stress: 2}
        limit: session

  - key: occultist
    blurb: "You looked too long at something, and it noticed."
    skills:
      - {key: forbidden-lore, name: Forbidden Lore, tags: [Search, Spellcasting], does: "What the locked shelves are locked for"}
      - {key: ciphers, name: Ciphers, tags: [Search], does: "Codes, dead scripts and hidden meanings"}
      - {key: ritual, name: Ritual, tags: [Spellcasting], does: "Circles, candles and exact pronunciation"}
      - {key: warding, name: Warding, tags: [Defense, Resist], does: "Keeping things out, or at least in"}
      - {key: seance, name: Séance, tags: [Social, Spellcasting], does: "Polite conversation with the departed"}
      - {key: trance, name: Trance, tags: [Recovery], does: "Leaving your mind somewhere quiet for an hour"}
    equipment:
      - - {name: A bone stylus, family: blades}
        - {name: A blackthorn staff that casts no shadow, family: staves}
        - {name: An iron censer on a yard of chain, family: chains}
      - - {name: Black candles and a cracked mirror}
        - {name: "A grimoire, ninety years overdue"}
        - {name: "Chalk, salt and a bell with no clapper"}
    pigmentations:
      - key: marginalia
        name: Marginalia
        text: "Ink gathers at the corners of your eyes. Small notes appear at the edges of things, in a hand not yours."
        needs: []
        power: {kind: bonus, amount: 1, tags: [Search]}
      - key: night-reading
        name: Night Reading
        text: Your pupils spread and stay spread. Dim rooms and dreadful texts no longer give you a headache.
        needs: [marginalia]
        power: {kind: less_stress, amount: 1, tags: [Search, Spellcasting]}
      - key: palimpsest
        name: Palimpsest
        text: "Read what was erased, burned or scraped from a page."
        needs: [marginalia]
        cost: {stress: 1}
      - key: evil-eye
        name: Evil Eye
        text: Your irises drown. Whatever you stare at while you cast finds it hard to refuse.
        needs: [night-reading]
        power: {kind: extra_d10, tags: [Spellcasting]}
        cost: {stress: 1}
      - key: third-eyelid
        name: Third Eyelid
        text: "A black film slides sideways across your eyes, and the worst of the world arrives censored."
        needs: [night-reading]
        power: {kind: bonus, amount: 2, tags: [Resist, Defense]}
        limit: scene
      - key: corpse-candle
        name: Corpse Candle
        text: "See a pale flame wherever someone has died, and a fainter one where someone is about to."
        needs: [palimpsest]
        cost: {rest: 1}
      - key: black-mirror
        name: Black Mirror
        text: "No white remains. Your eyes reflect the far side of things, and whoever is working there lends a hand."
        needs: [evil-eye, third-eyelid]
        power: {kind: bonus, amount: 3, tags: [Spellcasting, Search]}
        cost: {stress: 2}
      - key: second-reader
        name: Second Reader
        text: "Lend your eyes to the author of the notes. It answers one question truly, then has a look round."
        needs: [corpse-candle]
        cost: {stress: 2}
        limit: session

  - key: orator
    blurb: People believe you. It has been the ruin of several of them.
    skills:
      - {key: rhetoric, name: Rhetoric, tags: [Social], does: "Winning the argument, right or wrong"}
      - {key: etiquette, name: Etiquette, tags: [Social, Resist], does: "Forks, titles and refusing without offence"}
      - {key: gossip, name: Gossip, tags: [Search, Social], does: "Who was seen where, and in whose gown"}
      - {key: incantation, name: Incantation, tags: [Spellcasting], does: "Words the world feels obliged to act upon"}
      - {key: command, name: Command, tags: [Social, Defense], does: "The voice that stops a raised arm"}
      - {key: consolation, name: Consolation, tags: [Recovery], does: "The right words, even for yourself"}
    equipment:
      - - {name: A silver-topped cane, family: staves}
        - {name: The Debating Society’s gavel, family: bludgeons}
        - {name: "A pearl-handled pistol, for rebuttals", family: pistols}
      - - {name: A fine gown and a tin of lozenges}
        - {name: An invitation with the name left blank}
        - {name: A bundle of other people’s love letters}
    pigmentations:
      - key: inked-tongue
        name: Inked Tongue
        text: A black line runs down your tongue. Whatever you say sounds as if it has already been published.
        needs: []
        power: {kind: bonus, amount: 1, tags: [Social]}
      - key: ex-tempore
        name: Ex Tempore
        text: Ink wells beneath your tongue when knowledge runs dry. You need never again have read the book.
        needs: [inked-tongue]
        power: {kind: less_stress, amount: 1, tags: [Social]}
      - key: aftertaste
        name: Aftertaste
        text: "Repeat someone’s words and taste whether they believed them. Lies are sweet, which is a danger."
        needs: [inked-tongue]
        cost: {stress: 1}
      - key: point-of-order
        name: Point of Order
        text: "The stain reaches your lips. When you object, even a falling knife hesitates."
        needs: [ex-tempore]
        power: {kind: bonus, amount: 2, tags: [Defense, Resist]}
        limit: scene
      - key: purple-passage
        name: Purple Passage
        text: "Your words leave your mouth as wet script and hang in the air, too handsome to doubt."
        needs: [ex-tempore]
        power: {kind: extra_d10, tags: [Social, Spellcasting]}
        cost: {rest: 1}
      - key: dead-languages
        name: Dead Languages
        text: "Kiss a skull. For an hour you speak its language in its voice, and some of its opinions come too."
        needs: [aftertaste]
        cost: {rest: 2}
      - key: the-last-word
        name: The Last Word
        text: "Black from lips to gullet, you speak in the past tense of what you want. The world hates to correct you."
        needs: [point-of-order, purple-passage]
        power: {kind: bonus, amount: 3, tags: [Social, Spellcasting]}
        cost: {stress: 2}
      - key: eat-your-words
        name: Eat Your Words
        text: Swallow a sentence just spoken by anyone. All present forget it was said. You will hear it at night.
        needs: [dead-languages]
        cost: {stress: 2}
        limit: session

  - key: scribe
    blurb: Nothing has happened until you have written it down.
    skills:
      - {key: forgery, name: Forgery, tags: [Stealth, Social], does: "Hands, seals and improvements to the record"}
      - {key: archives, name: Archives, tags: [Search], does: "Catalogues, and what they leave out"}
      - {key: sigils, name: Sigils, tags: [Spellcasting], does: "Magick in a fair round hand"}
      - {key: statutes, name: Statutes, tags: [Social, Resist], does: "University law and its useful oversights"}
      - {key: satchel, name: Satchel, tags: [Mule], does: "Carrying everything, filed by subject"}
      - {key: ciphers, name: Ciphers, tags: [Search], does: "Codes, dead scripts and hidden meanings"}
    equipment:
      - - {name: "A paper knife, sharper than paper requires", family: blades}
        - {name: A brass ruler of disciplinary weight, family: bludgeons}
        - {name: "A reading-room chain, book removed", family: chains}
      - - {name: A writing case with seven inks}
        - {name: Blank letterhead and a borrowed seal}
        - {name: A diary that runs one day ahead}
    pigmentations:
      - key: index-finger
        name: Index Finger
        text: One fingertip will not wash clean. Run it along a shelf or down a page and it stops where it should.
        needs: []
        power: {kind: bonus, amount: 1, tags: [Search]}
      - key: fair-copy
        name: Fair Copy
        text: "Lay your fingers on a page and they drink its likeness, to be pressed out later on any blank sheet."
        needs: [index-finger]
        cost: {rest: 1}
      - key: steady-hand
        name: Steady Hand
        text: "Stained to the knuckle, your fingers carry on with delicate work while the rest of you panics."
        needs: [index-finger]
        power: {kind: less_stress, amount: 1, tags: [Stealth, Spellcasting]}
      - key: postscript
        name: Postscript
        text: "Write a line on your palm. It appears at the foot of any letter you have sent, wherever that now lies."
        needs: [fair-copy]
        cost: {stress: 1}
      - key: illuminate
        name: Illuminate
        text: "Your nails split like nibs. The signs you trace sprout vines, gilding and small, helpful beasts."
        needs: [steady-hand]
        power: {kind: extra_d10, tags: [Spellcasting]}
        cost: {rest: 1}
      - key: redaction
        name: Redaction
        text: Draw your black palm through the air. It leaves a bar behind which you are nobody’s business.
        needs: [steady-hand]
        power: {kind: bonus, amount: 2, tags: [Stealth, Defense]}
        limit: scene
      - key: erratum
        name: Erratum
        text: "Change one word in a document. Every copy agrees, and so, until dawn, does everyone who has read it."
        needs: [postscript]
        cost: {stress: 2}
        limit: session
      - key: ghost-writer
        name: Ghost Writer
        text: "Gloved in ink to the wrist, your hands are taken over by every scribe who died with work unfinished."
        needs: [illuminate, redaction]
        power: {kind: bonus, amount: 3, tags: [Search, Spellcasting]}
        cost: {rest: 2}

  - key: seeker
    blurb: Some things are hidden for good reason. You find those first.
    skills:
      - {key: tracking, name: Tracking, tags: [Search], does: "Footprints, scents and habits"}
      - {key: skulking, name: Skulking, tags: [Stealth], does: "Being where you should not, quietly"}
      - {key: locks, name: Locks, tags: [Stealth], does: "Doors, safes and restricted collections"}
      - {key: night-climbing, name: Night Climbing, tags: [Mobility], does: "Drainpipes, spires and wet slates"}
      - {key: marksmanship, name: Marksmanship, tags: [Attack], does: "One patient shot from a long way off"}
      - {key: roughing-it, name: Roughing It, tags: [Mule, Recovery], does: "Packing well and sleeping anywhere"}
    equipment:
      - - {name: A poacher’s folding crossbow, family: bows}
        - {name: "A proctor’s revolver, reported lost", family: pistols}
        - {name: A rope and grapnel, family: chains}
      - - {name: A dark lantern and a roll of picks}
        - {name: "A map of the drains, with one drain too many"}
        - {name: An oilskin cape and felt-soled boots}
    pigmentations:
      - key: bloodhound
        name: Bloodhound
        text: "Ink darkens the inside of your nostrils. Secrets have a smell, rather like wet wool."
        needs: []
        power: {kind: bonus, amount: 1, tags: [Search]}
      - key: soft-pedal
        name: Soft Pedal
        text: "Ink pools in your inner ear. You hear each board decide to creak, and are already on the next."
        needs: [bloodhound]
        power: {kind: less_stress, amount: 1, tags: [Stealth, Mobility]}
      - key: old-scent
        name: Old Scent
        text: "Breathe in a room and know how many have passed through since yesterday, and which were afraid."
        needs: [bloodhound]
        cost: {rest: 1}
      - key: pricked-ears
        name: Pricked Ears
        text: Black threads spill into the whorls of your ears. You hear a blow while it is still an intention.
        needs: [soft-pedal]
        power: {kind: bonus, amount: 2, tags: [Defense]}
        limit: scene
      - key: sounding
        name: Sounding
        text: "Click your tongue and the echo draws the building inside your skull, with the rooms left off the plans."
        needs: [soft-pedal]
        power: {kind: extra_d10, tags: [Search, Mobility]}
        cost: {stress: 1}
      - key: walls-have-ears
        name: Walls Have Ears
        text: Leave a drop from your ear on a wall. You hear all that is said there until somebody cleans.
        needs: [old-scent]
        cost: {stress: 1}
      - key: the-long-hunt
        name: The Long Hunt
        text: Ink runs freely from nose and ears. The world falls silent but for the one thing you are after.
        needs: [pricked-ears, sounding]
        power: {kind: bonus, amount: 3, tags: [Search, Stealth, Attack]}
        cost: {rest: 3}
      - key: dead-air
        name: Dead Air
        text: "Name an hour, however long ago, and hear it pass in this place. Now and then the speakers lower their voices."
        needs: [walls-have-ears]
        cost: {stress: 2}
        limit: session

flaws:
  - {key: an-old-wound, name: An Old Wound, note: It aches on stairs}
  - {key: fear-of-the-dark, name: Fear of the Dark, note: You have your reasons}
  - {key: too-proud-to-beg, name: Too Proud to Beg, note: Or to ask the way}
  - {key: must-read-on, name: Must Read On, note: Even when the page says to stop}
  - {key: cannot-lie, name: Cannot Lie, note: You have tried; people were embarrassed}
  - {key: pedant, name: Pedant, note: "Strictly speaking, a precisian"}
  - {key: laudanum, name: Laudanum, note: Only for the cough}
  - {key: graveyard-cough, name: Graveyard Cough, note: It waits for a silence}
  - {key: no-head-for-heights, name: No Head for Heights, note: Library ladders included}
  - {key: faints-at-blood, name: Faints at Blood, note: "Awkward, here"}
  - {key: short-sighted, name: Short-Sighted, note: Horrors must come quite close}
  - {key: quick-to-quarrel, name: Quick to Quarrel, note: Your second is exhausted}
  - {key: sleepwalker, name: Sleepwalker, note: You wake with muddy feet}
  - {key: haunted, name: Haunted, note: "It means well, and it knocks"}
  - {key: hopeless-romantic, name: Hopeless Romantic, note: Always the worst person in the room}
  - {key: never-refuses-a-bet, name: Never Refuses a Bet, note: You are due a win}
  - {key: cowed-by-authority, name: Cowed by Authority, note: Any gown with fur on it will do}
  - {key: notorious, name: Notorious, note: The porters have a drawing of you}
  - {key: superstitious, name: Superstitious, note: "Never the third stair, never on a Friday"}
  - {key: light-fingered, name: Light-Fingered, note: You think of it as a long loan}
  - {key: fear-of-deep-water, name: Fear of Deep Water, note: It knew your name last time}
  - {key: consumed-by-envy, name: Consumed by Envy, note: That should have been your prize}
  - {key: loose-tongue, name: Loose Tongue, note: You told only a few people}
  - {key: animals-know, name: Animals Know, note: Dogs howl; the college cat takes notes}

weapon_families:
  - {key: blades, name: Blades, examples: "Sabres, scalpels, paper knives"}
  - {key: pistols, name: Pistols, examples: "Duelling pistols, revolvers, derringers"}
  - {key: bludgeons, name: Bludgeons, examples: "Hammers, candlesticks, collected works"}
  - {key: staves, name: Staves, examples: "Canes, boathooks, furled umbrellas"}
  - {key: bows, name: Bows, examples: "Crossbows, longbows, catapults"}
  - {key: chains, name: Chains, examples: "Censers, book chains, weighted ropes"}
  - {key: fists, name: Fists, examples: "Knuckles, boots, signet rings"}

given_names:
  - Ada
  - Ambrose
  - Anjali
  - Anselm
  - Beatrix
  - Bronwen
  - Casimir
  - Chidi
  - Cosima
  - Dmitri
  - Edmund
  - Esi
  - Evelyn
  - Farid
  - Florian
  - Hester
  - Idris
  - Ilse
  - Inés
  - Isidore
  - Jun
  - Kiran
  - Kwame
  - Leila
  - Lucian
  - Mei
  - Miriam
  - Niamh
  - Noor
  - Octavia
  - Percival
  - Rafael
  - Ren
  - Sunniva
  - Tamsin
  - Temperance
  - Tobias
  - Vikram
  - Yevgenia
  - Zoltán

family_names:
  - Abara
  - Achterberg
  - Ashgrove
  - Banerjee
  - Bellweather
  - Carvalho
  - Chaudhry
  - Crake
  - Dacre
  - Delacroix
  - Eskander
  - Fairweather
  - Fenwick
  - Garrow
  - Haddad
  - Halloran
  - Ishikawa
  - Jessop
  - Kovács
  - Larkin
  - Liang
  - Lindqvist
  - Marchetti
  - Mensah
  - Mordaunt
  - Nettleship
  - Okonkwo
  - Orlov
  - Penhallow
  - Quill
  - Rahimi
  - Rosenthal
  - Sallow
  - Szabo
  - Thackeray
  - Underhay
  - Valdés
  - Wray
  - Yilmaz
  - Zielinski

concepts:
  - A scholarship student whose benefactor died before making the offer
  - The only surviving member of a reading group
  - "A disgraced prodigy, enrolled again under a better name"
  - A medical student who recognised the cadaver
  - An heir sent up to get a degree and keep away from the cellar
  - A porter’s child who learned everything through keyholes
  - A doctoral candidate in the nineteenth year of a three-year course
  - A duellist paying the fees one insult at a time
  - A chorister who heard an extra voice and learned the part
  - "A twin, attending on behalf of the one who vanished"
  - A poet whose elegies keep arriving early
  - A librarian’s assistant sent to recover one very overdue book
  - "A sceptic, increasingly inconvenienced by the evidence"
  - A cox who came back from the river three days after the boat
  - A seller of essays whose best customer has been dead for years
  - A novice on loan from an abbey that does not want the loan repaid
  - A translator who has begun to dream in the original
  - An astronomer keeping quiet about a missing star
  - A police informer who has grown fond of the seminars
  - A widowed apothecary with one last question for the deceased
  - A visiting student from a university nobody else has heard of
  - "A burglar who broke in, sat the examination and came top"
  - A botanist raising a cutting from a family grave
  - A research subject who stayed on to read the results

people:
  - The Bursar
  - The Night Porter
  - The Under-Librarian
  - The Senior Proctor
  - "Professor Vane, Emeritus and late"
  - Dr Okoro of the Anatomy School
  - "Mother Sedge, the pawnbroker"
  - The Chaplain
  - "Lady Harrowgate, benefactress"
  - The landlord of the Drowned Bell
  - The Ferrywoman
  - The Reader in Carrel Nine

debt_causes:
  - A forged reference
  - An alibi for the night of the fire
  - "A term’s fees, quietly paid"
  - A body moved before morning
  - A duel fought by proxy
  - "A borrowed book, never returned"
  - A name kept from the proctors
  - A ruinous hand of cards
  - A rescue from the weir
  - An early sight of the examination paper
  - "A pint of blood, no questions asked"
  - A key to the closed stacks
  - A letter burned unread
  - A vigil kept through a strange fever
  - The blame for a failed experiment
  - An introduction best forgotten

foes:
  - key: college-porter
    name: College Porter
    about: "Knows your name and your tutor’s. Blocks the door, swings a lantern if pushed, and gives up at the edge of the college grounds."
    figures: {competence: 1, max_stress: 6}
  - key: silverfish-swarm
    name: Silverfish Swarm
    about: "Fat on forbidden books. Pours towards whoever carries the most paper and leaves bites in small italics. Scatters from flame."
    figures: {folk: false, competence: 1, armor: 0, penalty: 4, ink_stain: 1, max_stress: 4}
  - key: dining-club-rowdy
    name: Dining Club Rowdy
    about: "Drunk, titled and seldom alone. Picks on the smallest Scholar with a bottle, and offers to pay for the damage once he is losing."
    figures: {armor: 1, max_stress: 8}
  - key: walking-blot
    name: Walking Blot
    about: "A spill that got up. Slides under doors, goes for whoever spoke last and tries to cover their mouth. Will not cross running water."
    figures: {folk: false, armor: 1, ink_stain: 1, max_stress: 8}
  - key: resurrection-man
    name: Resurrection Man
    about: "Supplies the Anatomy School and is behind with his orders. Strikes from the rear with a spade, sparing the face. Can be outbid."
    figures: {damage_dice: [6]}
  - key: empty-gown
    name: Empty Gown
    about: "Carried on after its owner retired. Drops from a peg, wraps the head and wrings ink from its sleeves. Most blows find only cloth."
    figures: {folk: false, penalty: 4, ink_stain: 1}
  - key: teaching-cadaver
    name: Teaching Cadaver
    about: "Labelled throughout, and wants its parts back; yours will do. Plods after one Scholar, ignoring the rest. Has no knack for ladders."
    figures: {folk: false, armor: 1, damage_dice: [6], blood_stain: 1, max_stress: 14}
  - key: fencing-blue
    name: Fencing Blue
    about: "Salutes, challenges the best-armed Scholar and parries while there is breath to do it. Yields with grace, unless someone has cheated."
    figures: {competence: 3, armor: 2, attack_die: 6, damage_dice: [6], defends: true}
  - key: chapel-gargoyle
    name: Chapel Gargoyle
    about: "Waits overhead until someone strays from the group, then falls on them. Slow to climb back. Must stand still while the bells ring."
    figures: {folk: false, competence: 3, armor: 4, attack_die: 4, damage_dice: [8], max_stress: 12}
  - key: sanguine-fellow
    name: Sanguine Fellow
    about: "Elected three centuries ago and kept pink by undergraduates. Offers sherry, then a lancet. Turns blows with a cane and flees before dawn."
    figures: {competence: 4, armor: 3, attack_die: 8, damage_dice: [6], blood_stain: 1, max_stress: 14, defends: true}
  - key: external-examiner
    name: External Examiner
    about: "From much further outside than was intended. Puts a question to each Scholar in turn and strikes through whoever lies or hesitates."
    figures: {folk: false, competence: 4, attack_die: 8, damage_dice: [4, 4], penalty: 4, ink_stain: 1, max_stress: 16}
  - key: thing-beneath-the-stacks
    name: Thing Beneath the Stacks
    about: "The library was built to weigh it down. Reaches up between the shelves with arms of wet script. Best fled; it pauses for any story it has not heard."
    figures: {folk: false, competence: 5, attack_die: 10, damage_dice: [6, 6], penalty: 6, ink_stain: 2, max_stress: 20}

elements:
  preparation:
    - {name: Sudden, text: "It takes one breath, and anyone watching can tell that you did it."}
    - {name: Recited, text: "It takes a short passage spoken aloud, begun again if you are interrupted."}
    - {name: Meditative, text: "It takes some minutes of stillness, with your eyes shut and your back unguarded."}
    - {name: Ritual, text: "It takes a cleared floor and the better part of an hour, with every step in its order."}
    - {name: Drafted, text: "You do the work at a desk beforehand, and leave the last stroke until it is wanted."}
    - {name: Tolled, text: "It takes as long as a bell is ringing, so you must wait for one or arrange it."}
  target:
    - {name: Self, text: "It binds you, along with your clothes and whatever is in the pockets."}
    - {name: Touched, text: "It binds one creature or object under your bare hand."}
    - {name: Beheld, text: "It binds one creature or object that you can see plainly, and not in a mirror."}
    - {name: Threshold, text: "It binds a door, gate or window, and acts on whatever comes to it."}
    - {name: Area, text: "It binds a place about the size of a lecture room and everyone there, friends included."}
    - {name: Array, text: "It binds several creatures or objects that you point out in turn, and spares what lies between."}
  component:
    - {name: Sacrificial, text: "You give up blood or something you will miss, and do not get it back."}
    - {name: Written, text: "You need wet ink, a free hand and a surface that will take a line."}
    - {name: Spoken, text: "You need your voice, at a pitch that would be frowned on in the library."}
    - {name: Gestured, text: "You need both hands empty and room for your elbows."}
    - {name: Candlelit, text: "You need a naked flame, which the casting puts out."}
    - {name: Sympathetic, text: "You need something that belonged to the target, such as a hair, a glove or a signature."}
    - {name: Mortuary, text: "You need a bone, a coffin nail or a pinch of earth from an occupied grave."}
    - {name: Chalked, text: "You need a figure drawn on wood or stone, which stays behind as evidence."}
  effect:
    - {name: Healing, text: "It eases Stress, steadying the hands and quieting whatever ached."}
    - {name: Guarding, text: "It holds off one kind of danger, which you name as you cast."}
    - {name: Concealing, text: "It makes the target easy to overlook, until something draws attention there."}
    - {name: Influencing, text: "It plants a mood or a notion, which the target takes for their own."}
    - {name: Revealing, text: "It shows one thing hidden in or about the target, without explaining it."}
    - {name: Binding, text: "It holds the target still or shut, until you leave or something stronger objects."}
    - {name: Moving, text: "It lifts, drags or shoves the target, about as well as two porters could."}
    - {name: Rending, text: "It inflicts Stress with edges that come from nowhere and must be dodged all the same.", harms: true}
    - {name: Scorching, text: "It inflicts Stress by heat, and takes an interest in any paper nearby.", harms: true}
    - {name: Harrowing, text: "It inflicts Stress by dread, and leaves nothing for a doctor to find.", harms: true}

misspells:
  - {name: Footnote, text: "A small number hangs over your head until dawn. The note it refers to is somewhere in the building, and is about you."}
  - {name: Guttering, text: "Every flame nearby turns blue and leans towards you for the rest of the scene."}
  - {name: Spoonerism, text: "For an hour you swap the first sounds of words whenever you address a superior."}
  - {name: Carbon Copy, text: "A faint copy of the Spell takes effect elsewhere in college. You will hear about it at breakfast."}
  - {name: Late Shadow, text: "Your shadow stays to admire the work, and follows a minute behind you until you sleep."}
  - {name: Thirteenth Stroke, text: "The Chapel bell rings once, by itself. The older porters know what that means and fetch their hats."}
  - {name: Signed Work, text: "Your full name appears on the nearest wall in your best handwriting. It shows through paint."}
  - {name: Black Nosebleed, text: "Your nose runs with ink, and the drops land in a neat paragraph. The Dean deals you 1 Ink Stain."}
  - {name: Omitted Word, text: "The Spell keeps a common word, chosen by the Dean. You must talk around it until morning."}
  - {name: Audience, text: "Portraits and statues turn to watch you. They are still pointing the way you went when someone comes to ask."}
  - {name: Indoor Weather, text: "Fog rises through the floor to waist height. It smells of the river, and something in it brushes past."}
  - {name: Family Likeness, text: "You wear an ancestor’s face for the scene, and someone may remember it. The Dean deals you 1 Blood Stain."}
  - {name: Crossed Letters, text: "You and the nearest person each receive one of the other’s memories. Say which of yours went."}
  - {name: Moths, text: "Several hundred moths leave your sleeves. A few stay with you, and settle on anyone who lies."}
  - {name: Open House, text: "Every lock, latch and button within ten paces comes undone, including those you were relying on."}
  - {name: Wrong Address, text: "Someone dead takes the Spell for a summons. They have come a long way and expect to be given something to do."}
  - {name: Exchange of Gifts, text: "A small thing vanishes from your pocket. In its place is someone else’s, and they are already looking for it."}
  - {name: Echo, text: "The next thing you whisper is repeated in the Hall at dinner, in your voice, just after grace."}
  - {name: Glimpse, text: "You see this place as it will be on the night the college falls. It looks quite soon. The Dean deals you 1 Stress."}
  - {name: Peer Review, text: "A slip of paper falls from the ceiling, marking your casting beta minus. The marker would like to see you."}

spells:
  - key: cutting-remark
    name: Cutting Remark
    preparation: Sudden
    target: Beheld
    component: Spoken
    effect: Rending
    text: "Say something unkind and accurate. It crosses the room edge first."
  - key: midnight-oil
    name: Midnight Oil
    preparation: Recited
    target: Area
    component: Candlelit
    effect: Scorching
    text: "Read to a candle until its flame steps off the wick and runs about the room. Warn your friends beforehand."
  - key: stet
    name: Stet
    preparation: Meditative
    target: Touched
    component: Written
    effect: Healing
    text: "Sit quietly with the patient and ink a row of dots along their wrist. The body disregards its recent alterations."
  - key: not-at-home
    name: Not at Home
    preparation: Recited
    target: Threshold
    component: Chalked
    effect: Guarding
    text: "Chalk the sill and say what you are not receiving. It must wait outside until the line is scuffed, though it may knock."
  - key: back-row
    name: Back Row
    preparation: Sudden
    target: Array
    component: Gestured
    effect: Concealing
    text: "Wave your companions down as if into their seats. Eyes pass over them until one of them volunteers something."
  - key: viva-mortis
    name: Viva Mortis
    preparation: Ritual
    target: Touched
    component: Sacrificial
    effect: Revealing
    text: "Gown a corpse, seat it and wet its eyelids with your blood. While you hold its hand, you see the last thing it hid."
  - key: prior-engagement
    name: Prior Engagement
    preparation: Tolled
    target: Beheld
    component: Sympathetic
    effect: Influencing
    text: "Knot something of theirs while the hour strikes. They become certain that they are expected elsewhere, and late."
  - key: gated
    name: Gated
    preparation: Drafted
    target: Beheld
    component: Mortuary
    effect: Binding
    text: "Write out an order of confinement and, when the time comes, pierce it with a coffin nail. The offender’s feet stay where they are."

mysteries:
  - key: who-left-dr-pell-blank
    title: Who Left Dr Pell Blank?
    crux: "Dr Pell, the Chief Examiner, was found at dawn in his bolted study, alive and without a word left in his head. Every page he ever wrote is white. Someone did this to him."
    answers:
      - "Pell had found that one Fellow of the Comet Year never passed finals: the mark was forged. Dents in his blank notepad show that he meant to tell the Governing Body today. He was too discreet to put the name."
      - "The Founder’s Blotter, kept in the Muniment Room for expulsions. Rock it over a wet signature and it drinks every word the signer owns. It is back in its case, twice its proper weight and muttering about commas."
      - "Nobody entered the study. At nine Pell signed for his cocoa and sent the chit down the service hoist, as he did every night. The ink had been cut with glycerine to keep it wet. He was undone in the buttery, three floors below."
      - "Mr Lark, the Precentor, who failed his finals and has been kind to everyone ever since. He blotted the chit while fetching the choir’s port. Wilf Tansy doctored the ink and passed him the chit, having been told it was for a birthday joke."
    false_leads:
      - "Pell had reviewed a colleague’s life’s work in eleven words, and had a longer notice at the printer’s. He was silenced before he could return the proofs."
      - "The cocoa. Its dregs are grey and bitter, and a jar of Lethe salts, which loosen the memory, is missing from the Anatomy School."
      - "Someone crossed the roof, lowered a speaking tube down the chimney and read to Pell as he dozed. There is soot on the hearthrug and a slate in the flower bed."
    people:
      - name: Dr Honoria Voss
        about: "Reader in Dead Tongues. Pell savaged her book, and she has wished him speechless before witnesses."
        secret: "Innocent. At nine she was on the roof, pouring soot down his chimney. She heard the hoist rattle, then his humming stop."
      - name: Mr Septimus Lark
        about: "The Precentor. Round, mild and free with peppermints. He has sat by Pell’s bed all morning."
        secret: "Guilty, and wretched about it. The chit is in his hymn book. Since last night he cannot help correcting grammar in Pell’s own phrases."
      - name: Major Oake
        about: "Fellow and Steward. Runs the kitchens like a siege, and quarrelled with Pell over the wine accounts."
        secret: "Innocent. He sells the college claret, and lies about the buttery until promised silence. He saw Wilf pass someone a slip of paper."
      - name: Miss Adeyemi
        about: "The Archivist, new last year. She found Pell’s door bolted at dawn and had it broken in."
        secret: "Innocent. She fetched Pell the old mark books and fears she is next. She found a peppermint by the Blotter’s case."
      - name: Wilf Tansy
        about: "The kitchen boy, who works the hoist and fills the inkwells. Off his food today."
        secret: "The accomplice. Lark promised him a place in the choir. He admits to the ink if treated gently, but gives the name only at the Conclusion."
    notes: |-
      Open at Pell’s bedside with all five people present. Read out the crux. The Master wants a name by dinner, and no police. Ask each Scholar what they owe Pell.

      Offer three places, in any order. Each gives an answer on a good search, and three names however the search goes. Only Lark is on all three lists. If a Scholar misses and settles for an unverified answer, you may give the false lead.

      The study (motive): Voss is hunting for her review. On the desk lie a notepad and a photograph of the Comet Year: Voss, Oake and Lark.

      The Muniment Room (implement): Adeyemi is ignoring a noise from a glass case. Keys are held by her, Voss and Lark.

      The buttery (method): Oake counts bottles while Wilf scrubs a hoist smeared with ink that will not dry. In at nine, besides Wilf, were Oake, Adeyemi and Lark.

      Spring the fight after the second answer, or when talk flags. Ink leaking from the Blotter has crept through college after anyone who says Pell’s name. Two pools stand up; a third puts on his gown. Beaten, they drain towards the Muniment Room.

      After the Conclusion, Lark confesses in the Chapel and gives up the chit. Wringing the Blotter over it restores Pell, who finishes his sentence. The Scholars may expose Lark, plead for him or keep him in their debt. If they accuse another, Lark blots his own name that night and leaves the chit beside him. Either way, ask what becomes of Wilf, and of the Blotter.
    fight:
      name: Dr Pell’s Loose Words
      foes: [walking-blot, walking-blot, empty-gown]
    scenes:
      - name: Dr Pell’s chamber
        words: "Dr Pell sits up in bed, rosy and attentive, with nothing whatever to say. Five people have come to be seen caring. On the night table, his life’s work lies open at a white page."
        notes: "Open the mystery and read out its crux. The Master wants a name by dinner, and no police. Ask each Scholar what they owe Pell. Then offer the next three scenes, in any order. Each gives an answer on a good Search, and three names however it goes. Only Lark is on all three lists."
        people: [Dr Honoria Voss, Mr Septimus Lark, Major Oake, Miss Adeyemi, Wilf Tansy]
        test: See who cannot meet Pell’s eye
        tags: [Social]
      - name: The bolted study
        words: "The door hangs by one hinge. There is soot on the hearthrug, cold cocoa on the desk, and somebody is already going through the drawers."
        notes: "Search for the Motive here. Voss is hunting for Pell’s review of her book. On the desk lie a dented notepad and a photograph of the Comet Year: Voss, Oake and Lark. Pressed, she admits to the roof: she heard the hoist rattle at nine, and then his humming stop."
        people: [Dr Honoria Voss]
        test: Get Voss to say where she was
        tags: [Social]
      - name: The Muniment Room archive
        words: "Six centuries of paper, and one glass case that is quietly correcting someone’s punctuation. The Archivist is speaking rather loudly."
        notes: "Search for the Implement here. The noise is the Founder’s Blotter. Keys are held by Adeyemi, Voss and Lark. She fetched Pell the old mark books and fears that she is next. If she is reassured, she shows the peppermint that she found by the case."
        people: [Miss Adeyemi]
        test: Open the case without touching what is in it
        tags: [Stealth]
      - name: The buttery
        words: "The Steward is counting bottles, and getting a different answer each time. A boy scrubs at the service hoist, where a smear of ink will not dry."
        notes: "Search for the Method here. In at nine, besides Wilf, were Oake, Adeyemi and Lark. Oake lies until he is promised silence about the claret; he saw Wilf pass someone a slip of paper. Wilf admits to the ink if he is treated gently, but gives no name."
        people: [Major Oake, Wilf Tansy]
        test: Put Wilf at his ease
        tags: [Social]
      - name: Loose words in the cloister
        words: "Somebody says Pell’s name. Two puddles stand up, and a third climbs into a gown."
        notes: "Begin this after the second answer, or whenever talk flags. The ink has leaked from the Blotter. Tick the clock each round: if it fills, the porters arrive and the Master hears of it. Beaten, the ink drains towards the Muniment Room."
        clock: The porters come running
        has_fight: true
      - name: Evensong in the Chapel
        words: "The choir has gone in to dinner. The Precentor is putting the hymn books in order, very slowly, and has got as far as his own."
        notes: "Play this after the Conclusion. Lark confesses and gives up the chit. Wringing the Blotter over it restores Pell, who finishes his sentence. The Scholars may expose Lark, plead for him or keep him in their debt. If they accuse another, Lark blots his own name that night. Either way, ask what becomes of Wilf, and of the Blotter."
        people: [Mr Septimus Lark]

end: true
