version: 2
game: salt
name: Starter lists
official: false

lists:
  - title: Once
    question: Why can you never go back?
    entries:
      - A wrecker’s child
      - A navy deserter
      - A lighthouse keeper
      - An unfrocked priest
      - Heir to a sunken fortune
      - The only survivor
  - title: Aboard
    question: Who had the berth before you, and what became of them?
    entries:
      - The ship’s surgeon
      - The navigator
      - The master gunner
      - The cook
      - The bosun
      - A stowaway, found out
  - title: Carries
    question: Who would kill to have it back?
    entries:
      - A drowned man’s ring
      - A chart with no coast on it
      - A pistol with one name carved
      - A caul in a tin
      - An unopened pardon
      - A key crusted with coral
  - title: Haunted by
    question: When did it begin, and what does it want of you?
    entries:
      - Bells under the keel
      - A sail that follows
      - A thirst for seawater
      - Wet footprints by your bunk
      - A promise made in a storm
      - One too many at roll call

ties:
  - They pulled you from the water. What did they have to leave there?
  - You saw them on deck at night. What have you told nobody?
  - You sailed together before. Why does neither of you name that ship?
  - They took a flogging that should have been yours. For what?
  - You loved the same person. Where is that person now?
  - They talk in their sleep. Whose name do you wish you had not heard?
  - You cheated them once, and they do not know. Of what?
  - If it came to the boats, you would give them your place. Why?

end: true
