version: 1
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
