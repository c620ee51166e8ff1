import pytest

from rules.engine.ink.character.advancement import PurchaseKind
from rules.engine.refusal import Refusal
from rules.packs import install
from rules.packs.ink.loading import pack_of, starter
from rules.packs.ink.schema import STAINED_BODY_PARTS, Pack
from sheets.ink.making import actions as making
from sheets.ink.making.advice import ADVICE, good_at, recommend
from sheets.ink.making.holdings import Holdings, MakingStep
from sheets.ink.roster import actions as roster
from sheets.ink.table import switches_at
from sheets.models import Advance, Scholar
from tests.support.cast import client_for


class Draft:
    def __init__(self, cast, class_key):
        self.cast, self.uid = cast, roster.make_scholar(cast.player, "Ysolde", own=True).uid
        self.choose("class", class_key)

    def choose(self, choice, *keys):
        for key in keys:
            making.choose(self.cast.player, self.uid, choice, key)

    @property
    def holdings(self):
        return Holdings(Scholar.objects.get(uid=self.uid), pack_of(self.cast.table))

    @property
    def advised(self):
        return recommend(self.holdings, switches_at(self.cast.table))

    @property
    def bought(self):
        return [each.name for each in self.holdings.all(Advance)]

    def page(self, step, **query):
        address = self.cast.url("make", self.uid)
        return client_for(self.cast.player).get(address, {"step": step, **query}).text


@pytest.mark.parametrize("class_key", STAINED_BODY_PARTS)
def test_each_class_can_take_all_of_its_advice(cast, class_key):
    draft, advice = Draft(cast, class_key), ADVICE[class_key]
    advised = draft.advised
    for field in ("background", "class_skills", "custom_skill", "flaws"):
        assert getattr(advised, field) == getattr(advice, field)
    draft.choose("class_skill", *advised.class_skills)
    draft.choose("custom_skill", advised.custom_skill)
    draft.choose("kit", "0-0")
    assert [each.buy for each in draft.advised.purchases] == [buy for buy, _ in advice.purchases]
    draft.choose("recommended", draft.advised.checksum)
    assert (len(draft.bought), draft.holdings.scholar.xp) == (3, 0)


def test_each_step_marks_its_recommendations(cast):
    draft = Draft(cast, "orator")
    marks = {
        step: draft.page(step).count("Recommended") for step in ("Past", "Skills", "Kit", "Flaws")
    }
    assert marks == {"Past": 1, "Skills": 3, "Kit": 2, "Flaws": 2}
    assert "Winning people over" in draft.page("Class")


def test_powers_are_explained_and_narrowed_to_a_family(cast):
    page = Draft(cast, "orator").page("XP", buy=PurchaseKind.SYNTHESIS.value, look="Gore")
    assert "You can heal yourself by hurting an enemy." in page
    assert "Holy Wings" not in page


def test_a_tap_buys_only_what_its_page_showed_and_only_once(cast):
    draft = Draft(cast, "orator")
    draft.choose("class_skill", "gossip")
    shown = draft.advised.checksum
    making.spend_xp(cast.player, draft.uid, PurchaseKind.COMPETENCE)
    with pytest.raises(Refusal, match="has changed"):
        draft.choose("recommended", shown)
    shown = draft.advised.checksum
    draft.choose("recommended", shown)
    with pytest.raises(Refusal, match="has changed"):
        draft.choose("recommended", shown)
    assert draft.bought == ["Competence", "Gossip d6", "Charm"]


def test_an_edited_pack_is_described_and_advised_from_what_it_has(cast):
    skills = [{"name": "Lurking", "tags": ["Stealth"]}, {"name": "Heckling", "tags": ["Social"]}]
    content = starter().model_dump(mode="json")
    content |= {"classes": [{"key": "gambler", "skills": skills}], "flaws": [], "backgrounds": []}
    install(cast.table, Pack.model_validate(content))
    draft = Draft(cast, "gambler")
    assert good_at(draft.holdings.scholar_class) == "sneaking and talking"
    assert draft.advised.class_skills == ("lurking", "heckling")
    assert all("tray-title" in draft.page(step) for step in MakingStep)
    draft.choose("recommended", draft.advised.checksum)
    assert draft.bought == ["Soulbound", "Competence", "Lurking d4"]
