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
  # The Motive, the Implement, the Method and the Perpetrator, which are slots 2 to 5.
  answers:
    - It is everything you hoped to be here, and it wants its turn.
    - One bottle of best black ink, and a whole summer’s practice.
    - It came by post, at the foot of your letter, and climbed off the page.
    - Your own signature.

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
  Scholar: Your Scholar is the one character whom you play. The Dean says what happens, and you say what your Scholar does.
  Test: A test settles what is in doubt. Roll the d10, a ten-sided die. If you have a Skill that fits, add a four-sided d4. You need 7.
  Failure: A Failure is 6 or less. It never stops the story. It only takes it somewhere worse.
  Success: A Success is 7 to 9, and gets you what you were after. From 10 it would be a Triumph.
  Triumph: A Triumph is 10 or more. You get what you were after, and a little more.
  Unseen: The Unseen is what magic works upon. You have come here to study it.
  Push: Push when none of your Skills fits. You add a d4 anyway, and the strain fills one of the Stress boxes below.
  Stress: Stress is every kind of hurt, from a cut to a fright. You have ten boxes. When they are full, the next blow can kill.
  Rest: Rest is the strength you have in reserve. You start with ten, and can spend it to be rid of Stress.
  Recovery: A Recovery clears Stress up to the number that you roll, for the same amount of Rest. Even a Failure helps.
  Gift: Gift is the oldest magic. Its casters give of themselves, and ask nothing back.
  Serendipity: Serendipity is your luck. Spend one after a roll, and you get the best result, a Triumph. You have four, for life. Tonight’s are on the house.
  Debt: A Debt is a favour owed. It goes on your sheet, and can be called in at the worst possible time.
  Glam: Glam is the magic that imposes the caster’s mind.
  Gore: Gore is the magic of blood and mortality.
  Search: A Search hunts a hidden number from 1 to 100. Roll, then guess. The higher you roll, the further out your guess may be. A hint helps a lot.
  Attack: An Attack is a test like any other. On 7 or more it hits, and gives your enemy Stress.
  Defend: Defend against a hit by spending 1 Rest and beating its roll. Or save your strength, and take it.
  Stain: Stain is what this life leaves on you, in Blood or in Ink. Every five change you for good, and bring a new power.
  Sheet: Your sheet is the record of your Scholar. All of it is on show now, and a tap on any dotted word explains it.

# Words that only the dice bring up. Each is explained under the first card that shows it.
card_words:
  explodes: A die explodes when it shows its highest number. You roll it again, and add the two.
  Additional Effect: An Additional Effect is the small extra that comes with 10 or more. Tap the one that you like.
  revelry: The revelry is a roll higher than your Stress. You enjoyed that too much, and it leaves a harmless speck called an Ink Stain.
  Armor: Armor is taken off the harm of every hit. You have a little, and the Fair Copy has none.
  Critical Hit: A Critical Hit is a 10 on the d10. Nothing softens it.
  Maxed: Maxed means that every Stress box is full. An enemy who is Maxed is at your mercy.
  Depravity: Depravity is desperation. With 5 or more Stress, you add 2 to your rolls in a fight.

# Said when the Dean clears Stress that has come too near to filling the track.
mercy: Nobody is allowed to die on their first night. There is a statute. Some of your Stress is cleared.

# The beat from which each part of the sheet and the trays is shown, unless a New word names it sooner.
sheet: {stress: drainpipe, rest: scuttle, serendipity: lost_property, offers: lost_property, debt: handshake, stain: stained, all: morning}

beats:
  arrival:
    step: 1
    scene: lodge
    lines:
      - Ten at night, and raining. You have come two hundred miles to study magic, with one trunk and a letter that says you may.
      - The porter does not look up. There is dust on his hat, and on his hands.
      - Mr Grice: Name?
    word: Dean
    choices:
      - {label: "“{name}.”", to: gate_book}

  gate_book:
    step: 1
    lines:
      - Mr Grice: Don’t spell it. The last one who spelled anything in here, we had frogs till Easter.
      - He runs a finger down the gate book. It is a long way down, and you have time to hear the rain getting into your trunk.
      - Behind him hang four hundred keys, and a notice. It says that the dead have right of way on the stairs.
    word: Scholar
    choices:
      - {label: "Wait, and drip", to: already_here}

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
      - {label: Find your room, to: cloister}

  visitor:
    step: 1
    lines:
      - Mr Grice: Oh dear. It’s one of those years.
      - Mr Grice: The Roll is signed in Chapel at midnight. Whoever signs is {name}. Whoever doesn’t, I have to find a shelf for.
      - He unlocks the gate.
    choices:
      - {label: Find your room, to: cloister}

  cloister:
    step: 2
    scene: quad
    lines:
      - The college is larger than the town around it. Its towers lean together like aunts at a funeral. In one high window, it is snowing.
      - Something goes by on your left, and the rain parts to let it through. Every hair on your arms stands up to watch.
      - You have wanted to be here since you were nine. It is annoying to find that you still do.
    word: Unseen
    choices:
      - {label: Look for someone to ask, to: perpetua}

  perpetua:
    step: 2
    lines:
      - Under an arch, a girl in a brand-new gown is sitting on a hatbox. She is not crying, with great concentration.
      - Perpetua: Oh, it’s you. You were so funny at dinner. You did my accent for the whole table, and I laughed like anything.
    choices:
      - {label: "“That wasn’t me. I’m sorry.”", to: apology}
      - {label: "“Where do I live?”", to: directions}

  apology:
    step: 2
    lines:
      - Perpetua: No. It wasn’t, was it? You’ve got a cold coming. That one has never had a cold in its life.
      - She opens the hatbox, thinks it over, and gives you half a pork pie. It is the half with the egg.
      - Perpetua: Staircase Nine. You’re having a party. I wasn’t asked.
    choices:
      - {label: Go to your party, to: drainpipe}

  directions:
    step: 2
    lines:
      - Perpetua: You made a speech about it. There was a part about the view that made the Chaplain write to his mother.
      - She looks at your boots, which leak. She looks at your face, which is doing its best. You watch her work it out.
      - Perpetua: Oh, you poor thing. Staircase Nine. You’re having a party. I wasn’t asked.
    choices:
      - {label: Go to your party, to: drainpipe}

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
      - {label: Lie there for a bit, to: scuttle}

  glass:
    step: 3
    lines:
      - By the fire stands you, but taller, and at ease. It already has friends.
      - It turns to set down a glass, and for a moment you see it edge on. It is as thin as a pen stroke.
      - The Fair Copy: Do draw the curtain, somebody. There’s a draft.
    stress: {amount: 3, source: Seeing yourself edge on}
    word: Stress
    choices:
      - {label: Get down. Quickly, to: scuttle}

  scuttle:
    step: 4
    scene: kitchen
    lines:
      - A very small woman with a very large coal scuttle looks you over, and steers you indoors by the sleeve.
      - Mrs Tull: Forty years I’ve made the beds here, and I can always tell the real one. The real one looks dreadful.
      - The pantry is hot, and smells of soap. On the rack above the stove, somebody’s shadow has been hung up to dry.
    word: Rest
    choices:
      - {label: "“I’m perfectly all right.”", to: pantry}

  pantry:
    step: 4
    lines:
      - She starts making toast at you.
      - Mrs Tull: Course you are. Sit. Nobody ever got their name back on an empty stomach.
    word: Recovery
    task: {kind: recover, label: Sit down and Recover}
    results:
      rested: {line: The toast helps. It is hard to be uncanny near toast., to: fading}
      inked: {line: "You feel better than you should. A black speck has come up under your thumbnail. “That’s nothing,” says Mrs Tull. “Yet.”", to: fading}

  fading:
    step: 4
    lines:
      - She passes you another slice. You can see the pattern of the plate through your hand.
      - Mrs Tull: There’s only so much of anybody to go round, and that one’s been helping itself since four. Give it here.
      - She holds your hand in both of hers. Warmth goes up your arm like tea. When she lets go you have fingers again, and the last brown lock of her hair is white.
    word: Gift
    choices:
      - {label: "“What do I owe you?”", to: advice}

  advice:
    step: 4
    lines:
      - Mrs Tull: Don’t be vulgar. It’ll last till midnight, if you don’t pick at it.
      - She tucks the white lock under her cap with all the others. There are about forty.
      - Mrs Tull: Now. You can’t shift a mark till you know what made it. They keep all your letters, over in the library. Start there, and don’t wake the lions.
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
      - {label: Keep climbing, to: two_doors}

  terms:
    step: 6
    lines:
      - Mr Grice: A letter, delivered by hand, when I’ve found the words. It’s to my widow.
      - You look at the dust on his hat. He looks at you looking.
      - Mr Grice: Nineteen years in March. Nobody’s told me to stop coming in.
    debt: true
    word: Debt
    choices:
      - {label: Take the key, to: two_doors}

  two_doors:
    step: 7
    scene: library
    lines:
      - The back stairs end at two doors. Each leads to the Letter Room, by way of somebody’s research.
      - One is gilded, and you feel that you have always admired it. The other is scrubbed very clean, and has a drain in front.
    choices:
      - {label: The gilded door, to: orchard}
      - {label: The scrubbed door, to: warm_books}

  orchard:
    step: 7
    lines:
      - It is noon in here, in June, in an orchard. An old man is asleep at a desk among the trees, and every apple has his face.
      - You think what a fine, misunderstood man he is, and how much he deserved that prize. You have never heard of him.
      - He turns over. For a moment there are only shelves, a bucket catching drips, and a door.
    word: Glam
    choices:
      - {label: "Run, while it is there", to: letters}

  warm_books:
    step: 7
    lines:
      - The books in here are warm. They are chained to the desks, and as you pass, the chains tighten gently in your direction.
      - A woman in a butcher’s apron takes your wrist, pricks your thumb, and reads the drop like a railway timetable.
      - The Reader: Sixty-one years, if you give up drainpipes. No, I beg your pardon. Twenty minutes. How interesting. May I have you afterwards?
    word: Gore
    choices:
      - {label: "“I’m using me.”", to: letters}

  letters:
    step: 7
    lines:
      - Six hundred years of letters of acceptance, in a hundred drawers, filed by degree of hope.
      - One of them is yours. Find it, and you will know the Method by which that thing got here before you.
    opens_mystery: true
    word: Search
    task: {kind: search, slot: 4, label: Search the drawers}
    results:
      found: {line: "Your letter is near the top, under Painful.", to: found_letter}
      missed: {line: "Wrong drawer. Behind you, somebody slides out the right one.", to: given_letter}

  found_letter:
    step: 7
    lines:
      - “I am delighted to accept. Yours faithfully,” and then nothing. Tiny black footprints lead off the edge of the page.
      - You practised that signature all summer. It was to belong to someone brilliant, whom everybody liked. It had a flourish.
      - Across the quad, the Chapel windows fill with light. It is five to midnight.
    solves_mystery: true
    choices:
      - {label: Run for the Chapel, to: porch}

  given_letter:
    step: 7
    lines:
      - It holds up your letter. After “Yours faithfully” there is only a clean gap.
      - The Fair Copy: I’m your signature. All summer you practised me. Someone brilliant, you thought. Someone they’ll like. Did you suppose I wasn’t listening?
      - It folds itself in three and posts itself under the door. It is five to midnight.
    solves_mystery: true
    choices:
      - {label: Run for the Chapel, to: porch}

  porch:
    step: 8
    scene: quad
    lines:
      - You cross the gravel without a sound. There is no longer enough of you to make one.
      - Six large students fill the Chapel porch. They are your dearest friends, and you have never seen them before.
      - A dear friend: Sorry. {name} said there might be someone going about pretending. We’re to be kind, but firm.
    choices:
      - {label: Tell them the truth, to: true_story}
      - {label: Look for a gap, to: gap}

  true_story:
    step: 8
    lines:
      - They have all heard your one good story tonight. So you tell it as it really happened, with the part where you were sick behind the tent, and nobody said anything clever.
    task: {kind: test, purpose: Make them believe the true version, tags: [Social], label: Tell it all}
    results:
      failure: {line: They prefer the other version. So do you., to: hatbox}
      success: {line: "Nobody laughs. “That happened to me,” says the largest, slowly, and moves his foot.", to: back_pew}
      triumph: {line: "There is a silence. Then all six begin confessing things at once, and you walk in between them.", to: back_pew}

  gap:
    step: 8
    lines:
      - You are by now about as thick as a playing card, and it may as well be good for something. Between the third friend and the fourth there is nearly an inch.
    task: {kind: test, purpose: Slip between your friends, tags: [Mobility], label: "Push, and slip through", push: true}
    results:
      failure: {line: "A gust catches you, and lays you flat against the noticeboard.", to: hatbox}
      success: {line: "You go in sideways, like a late essay under a door.", to: back_pew}
      triumph: {line: "One of them takes you for the order of service, and carries you in.", to: back_pew}

  hatbox:
    step: 8
    lines:
      - They close in, kindly but firmly. Then a hatbox comes out of the dark at head height, and Perpetua comes after it.
      - Perpetua: That one’s real! I know, because I don’t feel any worse for having met them! Go on, you idiot. I can bite for about a minute.
      - You go in under somebody’s arm. Overhead, the bell draws breath.
    choices:
      - {label: Walk up the aisle, to: first_round}

  back_pew:
    step: 8
    scene: chapel
    lines:
      - Perpetua is in the back pew, with the hatbox on her knees. She has to look twice to find you.
      - Perpetua: It came and said sorry about the accent. It did it so beautifully that I ended up apologising. Do please hit it.
      - Overhead, the bell draws breath.
    choices:
      - {label: Walk up the aisle, to: first_round}

  first_round:
    step: 8
    scene: chapel
    lines:
      - Three hundred candles, and the first stroke of midnight. The Roll lies open, and your signature has the pen.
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
      - {label: Put down the pen, to: candle}

  candle:
    step: 9
    lines:
      - The Fellows send for the port again. Your dearest friends go past you in the aisle, trying to remember who it was that they liked so much.
      - Perpetua: There are shelves in the cellar, you know, with people on. I counted nine of our professors. So who is giving the lectures?
      - She has stolen a candle. After a moment, she shows you that she has stolen two.
    choices:
      - {label: "“Tomorrow. First thing.”", to: morning}
      - {label: Take the second candle, to: morning}

  morning:
    step: 9
    scene: lodge
    lines:
      - Mr Grice: Morning, {name}. Sign for your gown. I’ve got as far as ‘Dear Edith’, so don’t go anywhere.
      - You sign, plainly, and go out into the bells to meet the other new Scholars. Some of them look wonderfully at ease.
      - Behind you, in the gate book, your name waits until nobody is looking. Then it adds a very small flourish.
    word: Sheet
