# Matriculation. docs/lesson.md explains the fields, and script.py checks them.
title: Matriculation

scholars:
  - key: orator
    name: Imogen
    concept: Has never lost an argument, or noticed when one was over
    background: travelling-player
    class_skills: [rhetoric, gossip]
    custom_skill: {name: Singlestick, tags: [Attack, Defense]}
    flaws: [loose-tongue, too-proud-to-beg]
    buys: [[Weapon Mastery, staves], [Competence, ""], [Class Skill, etiquette]]
  - key: bloodbound
    name: Caspar
    concept: Came to study wounds, having so far only caused them
    background: gravediggers-child
    class_skills: [duelling, anatomy]
    custom_skill: {name: Honest Face, tags: [Social]}
    flaws: [cannot-lie, quick-to-quarrel]
    buys: [[Weapon Mastery, blades], [Competence, ""], [Class Skill, fortitude]]
  - key: occultist
    name: Wren
    concept: Gets on best with people once they have died
    background: fen-dweller
    class_skills: [seance, ciphers]
    custom_skill: {name: Penknife, tags: [Attack, Defense]}
    flaws: [must-read-on, haunted]
    buys: [[Weapon Mastery, blades], [Competence, ""], [Class Skill, ritual]]

debt:
  to: Mr Grice
  cause: The library key. One day he will want a letter taken to his widow

mystery:
  title: Who has taken your place?
  crux: Someone arrived at four o’clock with your name and your face.
  answers:
    Motive: It is everything you hoped to be here, and it wants its turn.
    Implement: One bottle of best black ink, and a whole summer’s practice.
    Method: It came by post, at the foot of your letter, and climbed off the page.
    Perpetrator: Your own signature.

foe:
  name: The Fair Copy
  figures: {not_folk: "on", competence: "5", damage_dice: none, armor: "0", attack_die: "4", max_stress: "9"}

scenes:
  lodge: {title: The porter’s lodge, backdrop: study, people: [Mr Grice]}
  window: {title: Under your window, backdrop: street}
  kitchen: {title: Mrs Tull’s pantry, backdrop: tavern, people: [Mrs Tull]}
  quad: {title: The Great Quad, backdrop: quad}
  cellar: {title: Lost Property, backdrop: crypt, people: [Mr Grice]}
  library: {title: The library, backdrop: library}
  chapel: {title: The Chapel, backdrop: chapel, people: [Mr Grice]}

words:
  Dean: The Dean tells the story, and plays everyone but you. Tonight, this app is the Dean.
  Test: A test settles what is in doubt. Roll a ten-sided die, and a small one if a Skill of yours fits. You need 7.
  Failure: A Failure is 6 or less. It never stops the story. It only takes it somewhere worse.
  Success: A Success is 7 to 9, and gets you what you were after. From 10 it would be a Triumph.
  Triumph: A Triumph is 10 or more. You get what you wanted and a small extra, which you pick on the card.
  Push: Push when none of your Skills fits. You add a four-sided die, and it costs you 1 Stress.
  Stress: Stress is every kind of hurt, from a cut to a fright. You have ten boxes. When they are full, the next blow can kill.
  Rest: Rest is the strength you have in reserve. You start with ten, and can spend it to be rid of Stress.
  Recovery: A Recovery helps even on a Failure. It clears Stress up to the number you rolled, for the same amount of Rest.
  Serendipity: Serendipity is your luck. Spend one after a roll, and the roll becomes a Triumph. You get four, for life. Tonight’s are on the house.
  Debt: A Debt is a favour owed. It goes on your sheet, and can be called in at the worst possible time.
  Search: A Search hunts a hidden number from 1 to 100. Roll, then guess. The higher you roll, the further out your guess may be. A hint helps a lot.
  Attack: An Attack is a test like any other. On 7 or more it hits, and gives your enemy Stress.
  Defend: Defend against a hit by spending 1 Rest and beating its roll. Or save your strength, and take it.
  Stain: Stain is what this life leaves on you, in Blood or in Ink. Every five change you for good, and bring a new power.

# Said when the Dean clears Stress that has come too near to filling the track.
mercy: Nobody is allowed to die on their first night. There is a statute. Some of your Stress is cleared.

# The step at which each part of the sheet appears.
sheet: {stress: 2, rest: 4, serendipity: 5, lists: 6, stain: 9}

beats:
  arrival:
    step: 1
    scene: lodge
    lines:
      - Ten at night, and raining. You have come two hundred miles to study the Unseen, with one trunk and a letter that says you may.
      - The porter does not look up. There is dust on his hat, and on his hands.
      - Mr Grice: Name?
    word: Dean
    choices:
      - {label: "“{name}.”", to: already_here}

  already_here:
    step: 1
    lines:
      - Mr Grice: No. {name} came at four o’clock. Charming. Wiped both feet.
      - He turns the gate book round. There is your signature, and you have never done it so well.
    word: Test
    task: {kind: test, purpose: Convince him that you are you, tags: [Social], label: Convince him}
    results:
      failure:
        line: He hears you out. By the end you have doubts yourself.
        word: Failure
        to: parcel
      success:
        line: He looks at you at last, for rather a long time, without blinking.
        word: Success
        to: visitor
      triumph:
        line: He takes off his hat. A moth leaves it.
        word: Triumph
        to: visitor

  parcel:
    step: 1
    lines:
      - Mr Grice: I can’t admit you as a person. We’ve got one. I could take you in as luggage.
      - He ties a label to your wrist, from a drawer full of them, and wheels you in on your own trunk.
      - Mr Grice: The Roll is signed at midnight. Whoever signs is {name}. The other one is unclaimed baggage.
    choices:
      - {label: Find your room, to: drainpipe}

  visitor:
    step: 1
    lines:
      - Mr Grice: Oh dear. It’s one of those years.
      - Mr Grice: The Roll is signed in Chapel at midnight. Whoever signs is {name}. Whoever doesn’t, I have to find a shelf for.
      - He unlocks the gate.
    choices:
      - {label: Find your room, to: drainpipe}

  drainpipe:
    step: 2
    scene: window
    lines:
      - Your staircase is bolted. Two floors up, in your room, there is firelight and a party.
      - Someone is telling your one good story, and getting the laugh.
      - There is a drainpipe. Nothing in your education has prepared you for it.
    word: Push
    task: {kind: test, purpose: Climb the drainpipe, tags: [Mobility], label: "Push, and climb", push: true}
    results:
      failure: {line: "A yard below the sill, the pipe comes thoughtfully away from the wall.", to: caught}
      success: {line: "You reach the sill, with most of your skin.", to: glass}
      triumph: {line: You go up like a rumour., to: glass}

  caught:
    step: 3
    lines:
      - The window opens, and a hand catches yours. It is your hand, with better nails.
      - The Fair Copy: Oh, it’s the rough draft! You needn’t have come. I’m going to be so good at this.
      - It smiles your smile. Its mouth is wet and black, all the way down. Then, very kindly, it lets go.
    stress: {amount: 3, source: "Two floors, and a holly bush"}
    word: Stress
    choices:
      - {label: Lie there for a bit, to: pantry}

  glass:
    step: 3
    lines:
      - By the fire stands you, but taller, and at ease. It already has friends.
      - It turns to set down a glass, and for a moment you see it edge on. It is as thin as a pen stroke.
      - The Fair Copy: Do draw the curtain, somebody. There’s a draft.
    stress: {amount: 3, source: Seeing yourself edge on}
    word: Stress
    choices:
      - {label: Get down. Quickly, to: pantry}

  pantry:
    step: 4
    scene: kitchen
    lines:
      - A very small woman with a very large coal scuttle steers you indoors, and starts making toast at you.
      - Mrs Tull: Forty years I’ve made the beds here, and I can always tell the real one. The real one looks dreadful. Sit.
    word: Rest
    task: {kind: recover, label: Sit down and Recover}
    results:
      rested: {line: The toast helps. It is hard to be uncanny near toast., word: Recovery, to: advice}
      inked: {line: "You feel better than you should. A black speck has come up under your thumbnail. “That’s nothing,” says Mrs Tull. “Yet.”", word: Recovery, to: advice}

  advice:
    step: 4
    lines:
      - Mrs Tull: You can’t shift a stain till you know what made it. They keep all your letters, over in the library. Start there.
      - She butters another slice. You can see the pattern of the plate through your hand.
      - Mrs Tull: Yes, I should hurry. And don’t wake the lions.
    choices:
      - {label: "“What lions?”", to: lions}

  lions:
    step: 5
    scene: quad
    lines:
      - Two stone lions guard the library steps. They are there to keep out anyone who is not a member of the college.
      - They have been asleep for a century. Between you and them lie sixty yards of very loud gravel.
    task: {kind: test, purpose: Creep past the lions, tags: [Stealth], label: Creep past}
    results:
      failure:
        line: Crunch. One mossy eyelid grinds open.
        word: Serendipity
        luck: Spend one, and be lucky
        label: Keep it, and meet the lion
        to: lost_property
      success:
        line: One ear turns, and settles. You will not always be so fortunate, and for those nights there is this.
        word: Serendipity
        to: library_door
      triumph:
        line: Just as you reach the loudest part, every clock in the college strikes eleven. You could have brought a band.
        word: Serendipity
        to: library_door

  lost_property:
    step: 5
    scene: cellar
    lines:
      - The lion carries you down to the cellars like a kitten, and drops you among the umbrellas.
      - Behind the umbrellas are shelves. On the shelves sit young people, faint as watermarks, each with a trunk.
      - One has the face of the Professor of Ethics, forty years younger. “Am I doing well?” she whispers. “Am I happy?”
    choices:
      - {label: "“Very,” you say", to: cellar_key}
      - {label: Back away, to: cellar_key}

  cellar_key:
    step: 6
    lines:
      - Mr Grice: You’re early. I haven’t cleared your shelf.
      - He looks along the rows for a while. Then he takes a key off his ring.
      - Mr Grice: Library, back stairs. I’m not allowed to give it to you. I could be owed for it.
    choices: &bargain
      - {label: Shake his hand, to: handshake}
      - {label: "“Owed what, exactly?”", to: terms}

  library_door:
    step: 6
    scene: library
    lines:
      - The library is locked. Mr Grice is standing beside the door, though you left him in the lodge and the gravel has not made a sound.
      - Mr Grice: I have a key here that I’m not allowed to give you. I could be owed for it.
    choices: *bargain

  handshake:
    step: 6
    lines:
      - His hand is exactly as cold as the key.
      - Mr Grice: You ought to ask first, in this place. It’s only a letter. One day I’ll want it taken to my widow.
      - You are some way up the stairs before you hear it.
    debt: true
    word: Debt
    choices:
      - {label: Keep climbing, to: letters}

  terms:
    step: 6
    lines:
      - Mr Grice: A letter, delivered by hand, when I’ve found the words. It’s to my widow.
      - You look at the dust on his hat. He looks at you looking.
      - Mr Grice: Nineteen years in March. Nobody’s told me to stop coming in.
    debt: true
    word: Debt
    choices:
      - {label: Take the key, to: letters}

  letters:
    step: 7
    scene: library
    lines:
      - Six hundred years of letters of acceptance, in a hundred drawers, filed by degree of hope.
      - One of them is yours. Somewhere in it is how that thing got here before you.
    opens_mystery: true
    word: Search
    task: {kind: search, slot: Method, label: Search the drawers}
    results:
      found: {line: "Your letter is near the top, under Painful.", to: found_letter}
      missed: {line: "Wrong drawer. Behind you, somebody slides out the right one.", to: given_letter}

  found_letter:
    step: 7
    lines:
      - “I am delighted to accept. Yours faithfully,” and then nothing. Tiny black footprints lead off the edge of the page.
      - You practised that signature all summer. It was to belong to someone brilliant, whom everybody liked. It had a flourish.
      - Across the quad, the bell begins on midnight.
    solves_mystery: true
    choices:
      - {label: Run for the Chapel, to: first_round}

  given_letter:
    step: 7
    lines:
      - It holds up your letter. After “Yours faithfully” there is only a clean gap.
      - The Fair Copy: I’m your signature. All summer you practised me. Someone brilliant, you thought. Someone they’ll like. Did you suppose I wasn’t listening?
      - It folds itself in three and posts itself under the door. The bell begins on midnight.
    solves_mystery: true
    choices:
      - {label: Run for the Chapel, to: first_round}

  first_round:
    step: 8
    scene: chapel
    lines:
      - Three hundred candles. The Roll lies open, and your signature has the pen.
      - It sees you, sighs, and draws its flourish. It is four feet long, and sharp on both sides.
      - The Fellows, who have seen this before, move the port to a safe distance.
    starts_fight: true
    word: Attack
    task: {kind: attack, label: Attack}
    results:
      miss: {line: "It turns edge on, and there is nothing there to hit.", label: Its turn, to: first_reply}
      hit: {line: Ink spatters the front row of the choir. It has lost a loop., label: Its turn, to: first_reply}
      won: {line: "One stroke, straight through the middle. You have crossed it out.", to: beaten}

  first_reply:
    step: 8
    lines:
      - The Fair Copy: You’ll only get it wrong, you know. You’ll be lonely, and late with things.
      - The flourish comes round like a whip.
    foe_attacks: true
    word: Defend
    task: {kind: defend}
    results:
      hurt: {line: It stings like a true remark., label: Your turn, to: second_round}
      unhurt: {line: It beheads nine candles., label: Your turn, to: second_round}

  second_round:
    step: 8
    lines:
      - Seven strokes of the bell. Eight. It is backing towards the Roll.
      - Mrs Tull: Go for the downstroke, dear!
    task: {kind: attack, label: Attack again}
    results:
      miss: {line: You wound a portrait of the Founder. It says a short word., label: Its turn, to: second_reply}
      hit: {line: It staggers. It is starting to look like your ordinary handwriting., label: Its turn, to: second_reply}
      won: {line: "You catch it on the downstroke, and it comes undone like a bootlace.", to: beaten}

  second_reply:
    step: 8
    lines:
      - The Fair Copy: I’d have written home every week. They’d have been so proud. Don’t you want them to be?
    foe_attacks: true
    task: {kind: defend}
    results:
      hurt: {line: You are underlined. Twice., label: Your turn, to: last_round}
      unhurt: {line: "You duck. You have always been good at that, and it never thought to practise.", label: Your turn, to: last_round}

  last_round:
    step: 8
    lines:
      - The eleventh stroke. It turns its back on you, and bends over the page. You have time for one more.
    task: {kind: attack, label: One last Attack}
    results:
      miss: {line: You trip over your own feet. It would never have done that., to: outdone}
      hit: {line: "A good blow, and not quite enough. The nib touches the paper.", to: outdone}
      won: {line: "It is not an elegant blow. It is, unmistakably, one of yours.", to: beaten}

  beaten:
    step: 9
    lines:
      - It lies across the flagstones in one long wet line.
      - The Fair Copy: I only wanted to be what you meant.
      - The inkwell went over in the fight. The last stroke of twelve is on its way, and there is just one thing in the room to dip a pen in.
    ends_fight: true
    choices:
      - {label: "“I know. Come on.”", to: stained}
      - {label: "Dip the pen, and say nothing", to: stained}

  outdone:
    step: 9
    lines:
      - It signs beautifully. It is up to the elbow before it understands what it is signing with.
      - The Fair Copy: Oh. I didn’t think this through.
      - It gets that from you. It runs out one letter short, and the pen rolls across the page to your hand, with a single drop left on the nib.
    ends_fight: true
    choices:
      - {label: Finish your name, to: stained}

  stained:
    step: 9
    lines:
      - Your hand shakes, and there is a blot. It is the worst signature on the page, and the Roll takes it. Twelve.
      - You are solid again, and cold, and starving. A thread of ink climbs the pen, slips under your thumbnail, and curls up there.
    ink_stain: {amount: 1, source: What was left of the Fair Copy}
    word: Stain
    choices:
      - {label: Go to bed, to: morning}

  morning:
    step: 9
    scene: lodge
    lines:
      - Mr Grice: Morning, {name}. Sign for your gown. I’ve got as far as ‘Dear Edith’, so don’t go anywhere.
      - You sign, plainly, and go out into the bells to meet the other new Scholars. Some of them look wonderfully at ease.
      - Behind you, in the gate book, your name waits until nobody is looking. Then it adds a very small flourish.
