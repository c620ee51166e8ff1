version: 1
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
end: true
