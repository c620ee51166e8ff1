version: 2
game: salt
name: The Whaler
lists:
  - title: Born
    question: Who waits there?
    entries: [At sea, In gaol, Inland, On ice, In 1801, Twice]
  - title: Berth
    entries: [Harpooner, {name: Cooper, hidden: true}, Lookout, Cook, Mate, Boy, Smith]
  - title: Keeps
    entries: [A tooth, A letter]
  - title: Fears
ties:
  - Which of you cut the line?
improv:
  names: [Ned Flense, {name: Nobody, hidden: true}]
  strangers: ["Tall, and wet to the knee."]
  wants: [a light.]
  secrets: [They cannot read.]
  places:
    - {name: The try-works, text: It smells of oil.}
  rumours: ["One thing is sure: the oil is watered."]
end: true
