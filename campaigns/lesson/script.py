"""The schema of the lesson's script, and loading it."""

from functools import cache
from pathlib import Path
from typing import Annotated, Literal, Self

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from rules.engine.ink.character.advancement import PurchaseKind
from rules.engine.ink.inquiries import CRUX, LAST
from rules.engine.ink.rolls.spec import Tag

TaskKind = Literal["test", "recover", "search", "attack", "defend"]
OUTCOMES: dict[TaskKind, set[str]] = {
    "test": {"failure", "success", "triumph"},
    "recover": {"rested", "inked"},
    "search": {"found", "missed"},
    "attack": {"hit", "miss", "won"},
    "defend": {"hurt", "unhurt"},
}
NAME = "{name}"
Words = Annotated[str, Field(min_length=1, max_length=200)]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class CustomSkill(Part):
    name: str
    tags: tuple[Tag, ...]


class ReadyMade(Part):
    """Choices from the starter pack, by key. Its own key is its Class."""

    key: str
    name: str
    concept: str
    background: str
    class_skills: tuple[str, str]
    custom_skill: CustomSkill
    flaws: tuple[str, str]
    buys: tuple[tuple[PurchaseKind, str], ...]


class ScriptDebt(Part):
    to: str
    cause: Words


class Mystery(Part):
    title: str
    crux: Words
    # One for each slot after the Crux.
    answers: tuple[Words, Words, Words, Words]


class ScriptFoe(Part):
    name: str
    # The fields of the Dean's form for a Foe.
    figures: dict[str, str]


class ScriptScene(Part):
    title: str
    backdrop: str
    people: tuple[str, ...] = ()


class Line(Part):
    # Blank for narration.
    speaker: str = ""
    text: Words


def _as_line(written: object) -> object:
    """A line is written as its text alone, or as `Speaker: text`."""
    if isinstance(written, dict) and len(written) == 1:
        [(speaker, text)] = written.items()
        return {"speaker": speaker, "text": text}
    return {"text": written}


class Harm(Part):
    amount: int
    source: str


class Task(Part):
    kind: TaskKind
    label: str = ""
    purpose: str = ""
    tags: tuple[Tag, ...] = ()
    push: bool = False
    # The number of the slot that a Search is for.
    slot: Annotated[int, Field(gt=CRUX, le=LAST)] = CRUX + 1


class Choice(Part):
    label: str = "Go on"
    to: str


class Result(Choice):
    line: Words
    word: str = ""
    # The label of a button that offers Serendipity.
    luck: str = ""


class Beat(Part):
    """One screen: what the Dean says and does, then a task or a choice. The last has neither."""

    step: int
    scene: str = ""
    lines: Annotated[
        tuple[Annotated[Line, BeforeValidator(_as_line)], ...], Field(min_length=1, max_length=3)
    ]
    word: str = ""
    stress: Harm | None = None
    ink_stain: Harm | None = None
    debt: bool = False
    opens_mystery: bool = False
    solves_mystery: bool = False
    starts_fight: bool = False
    foe_attacks: bool = False
    ends_fight: bool = False
    task: Task | None = None
    results: dict[str, Result] = {}
    choices: Annotated[tuple[Choice, ...], Field(max_length=2)] = ()

    @property
    def exits(self) -> tuple[Choice, ...]:
        return (*self.choices, *self.results.values())

    @model_validator(mode="after")
    def _every_outcome_leads_on(self) -> Self:
        wanted = OUTCOMES[self.task.kind] if self.task else set()
        if set(self.results) != wanted:
            raise ValueError(f"its results must be exactly {sorted(wanted)}")
        if self.task and self.choices:
            raise ValueError("it has both a task and choices")
        return self


class Script(Part):
    title: str
    scholars: tuple[ReadyMade, ...]
    debt: ScriptDebt
    mystery: Mystery
    foe: ScriptFoe
    scenes: dict[str, ScriptScene]
    # The meaning of each word that a beat teaches.
    words: dict[str, Words]
    # The same, for each word that only a roll's card brings up.
    card_words: dict[str, Words]
    # What the Dean says on clearing Stress.
    mercy: Words
    # The beat from which each part of the sheet is shown.
    sheet: dict[str, str]
    beats: dict[str, Beat]

    @property
    def first(self) -> str:
        return next(iter(self.beats))

    @property
    def steps(self) -> int:
        return max(beat.step for beat in self.beats.values())

    def ready_made(self, key: str) -> ReadyMade:
        return next(each for each in self.scholars if each.key == key)

    def parts_shown(self, key: str) -> list[str]:
        place = list(self.beats).index
        return [part for part, first in self.sheet.items() if place(first) <= place(key)]

    @model_validator(mode="after")
    def _names_exist(self) -> Self:
        keys = list(self.beats)
        if unknown := set(self.sheet.values()) - set(keys):
            raise ValueError(f"the sheet names missing beats: {sorted(unknown)}")
        for number, (key, beat) in enumerate(self.beats.items()):
            words = {beat.word, *(each.word for each in beat.results.values())}
            # Leading only forwards means that the lesson ends, and that no beat is played twice.
            unknown = {each.to for each in beat.exits} - set(keys[number + 1 :])
            unknown |= (words - set(self.words)) | ({beat.scene} - set(self.scenes))
            if unknown := unknown - {""}:
                raise ValueError(f"{key} names what is missing or earlier: {sorted(unknown)}")
            if not beat.exits and key != keys[-1]:
                raise ValueError(f"{key} leads nowhere")
        return self


@cache
def script() -> Script:
    text = Path(__file__).with_name("script.yaml").read_text(encoding="utf-8")
    return Script.model_validate(yaml.safe_load(text))
