"""Turns the choices in the roll tray into a RollSpec, and back."""

from dataclasses import dataclass, replace

from django.db.models import QuerySet

from rules.engine.ink.character import equipment
from rules.engine.ink.combat.strikes import OwedAnswer
from rules.engine.ink.house_rules import Switches
from rules.engine.ink.rolls import banked_bonuses, help_and_advantage, special_rolls
from rules.engine.ink.rolls.spec import (
    Bracket,
    Load,
    MuleItem,
    RollSpec,
    SpecialRoll,
    Tag,
    tags_for_purpose,
    with_implied_tags,
)
from rules.engine.refusal import Refusal, first_or_refuse
from rules.log.recording import AlreadyDone
from rules.models import Card, Offer, Seat, Table
from sheets.ink.belongings.prices import listed_price
from sheets.ink.log.cards import RollCard
from sheets.ink.log.queries import IS_ASK, ask_of, is_amendable, unsealed_tests
from sheets.ink.party import Party
from sheets.ink.rolling import tray_options
from sheets.ink.rolling.choices import NOBODY, RollChoices, find_chosen
from sheets.ink.rolling.targeting import casting_and_strike, with_default_choices
from sheets.models import Scholar


class AskAnswered(Refusal):
    def __init__(self, scholar: Scholar) -> None:
        super().__init__(f"{scholar.name} no longer owes that test: it was rolled or withdrawn.")


@dataclass(frozen=True)
class RollPlan:
    spec: RollSpec
    # The test that this one helps, revels in or Defends against.
    parent: Card | None = None
    ask: Offer | None = None


def plan_roll(
    seat: Seat, party: Party, scholar: Scholar, choices: RollChoices, switches: Switches
) -> RollPlan:
    """Check the choices for a new test, and build its spec."""
    if (choices.secret or choices.ruling) and not seat.is_dean:
        raise Refusal("Only the Dean can do that.")
    # The tray sends a ticked condition with the powers, but it costs nothing.
    powers = set(choices.powers) - {each.key for each in scholar.stats.statuses if each.condition}
    costly = choices.push or choices.ally or powers
    if choices.secret and (costly or choices.ask or choices.has_own_purpose):
        raise Refusal("A secret test can change no sheet, so it is a plain one with no cost.")
    purposes = (choices.revels, choices.defends, choices.attack or choices.spell, choices.search)
    other_purpose = choices.ask or choices.helps or choices.special_roll
    if len([each for each in (*purposes, other_purpose) if each]) > 1:
        raise Refusal("That is a test by itself.")
    ask = _open_ask(scholar, choices.ask) if choices.ask else None
    asked_special_roll = ask_of(ask).special_roll if ask else None
    parent, spec = None, blank_spec(scholar, asked_special_roll or choices.special_roll)
    if choices.revels:
        parent = _test_to_revel_in(seat, scholar, choices.revels)
        spec = replace(spec, special_roll=SpecialRoll.REVEL)
    elif choices.defends:
        parent = attack_awaiting_defense(seat.table, choices.defends, scholar.uid)
        total = RollCard.of(parent).roll.breakdown.total
        spec = replace(spec, special_roll=SpecialRoll.DEFENSE, against=total)
    choices = with_default_choices(party, scholar, choices)
    spec = spec_from_choices(seat, party, scholar, choices, spec)
    if not choices.secret:
        stats = party.all_stats[scholar.uid]
        banked = banked_bonuses.spent_on_roll(stats, choices.claimed, helping=bool(choices.helps))
        spec = replace(spec, banked=banked)

    if target := party.all_stats.get(choices.helps):
        help_and_advantage.check_helper_limit(scholar.uid, target.bank, switches)
        spec = replace(spec, helps=target.named)
    elif choices.helps:
        parent = _open_test(seat, choices.helps)
        main = RollCard.of(parent).roll
        help_and_advantage.check_late_help(scholar.uid, main, switches)
        spec = replace(spec, helps=main.scholar)

    if ask and (penalty := ask_of(ask).penalty):
        spec = replace(spec, penalties=(penalty, *spec.penalties))
    return RollPlan(spec, parent, ask)


def attack_awaiting_defense(table: Table, card_uid: str, target: str) -> Card:
    matches = unsealed_tests(table).filter(uid=card_uid)
    card = first_or_refuse(matches, "That Attack is no longer in play.")
    if (target, OwedAnswer.DEFENSE) not in RollCard.of(card).owed_offers:
        raise AlreadyDone(card, "That Attack no longer waits for an answer.")
    return card


def blank_spec(scholar: Scholar, special_roll: SpecialRoll | None) -> RollSpec:
    return RollSpec(
        blood_marks=scholar.blood_marks, special_roll=special_roll, load=Load(scholar.load)
    )


def spec_from_choices(
    seat: Seat, party: Party, scholar: Scholar, choices: RollChoices, was: RollSpec
) -> RollSpec:
    """Apply the choices to `was`, which is a blank spec or the one being amended."""
    skill = None
    if choices.skill:
        skill = find_chosen(tray_options.skills_on_offer(scholar, was), choices.skill, "Skill")
    offered_flaws = tray_options.flaws_on_offer(scholar, was)
    flaws = tuple(find_chosen(offered_flaws, uid, "Flaw") for uid in choices.flaws)
    ally = was.ally if was.ally and was.ally.key == choices.ally else None
    if choices.ally and not ally:
        ally = party.played_by(seat, choices.ally).named
    casting, strike = casting_and_strike(seat, party, scholar, choices, was)
    purpose = {choices.tagged_by_purpose} if choices.tagged_by_purpose else set()
    if was.special_roll in special_rolls.TAGS:
        purpose.add(special_rolls.TAGS[was.special_roll])
    if strike:
        purpose.add(Tag.ATTACK)
    tags = tags_for_purpose(purpose, tray_options.default_tags(scholar, choices.skill))
    spec = replace(
        was,
        strike=strike,
        casting=casting,
        search=choices.search,
        wanted=_mule_item(seat, choices) if was.is_mule else None,
        token=choices.token,
        skill=skill,
        push=choices.push,
        background=tray_options.background_of(scholar, was) if choices.background else "",
        flaws=flaws,
        penalties=choices.penalties,
        tags=tags if choices.tags is None else with_implied_tags({*choices.tags, *purpose}),
        ally=ally,
        ruling=choices.ruling,
    )
    powers = (
        each
        for each in tray_options.powers_on_offer(seat.table, scholar, spec)
        if each.key in choices.powers or (each.automatic and each.key not in choices.off)
    )
    offered = tray_options.conditions_on_offer(scholar, spec)
    conditions = tuple(each for each in offered if each.key not in choices.off)
    return replace(spec, powers=tuple(powers), conditions=conditions)


def choices_of(party: Party, test: RollCard) -> RollChoices:
    spec, scholar = test.roll.spec, party.get(test.roll.scholar.key)
    casting = spec.casting
    victim = casting.victim if casting else None
    offered = tray_options.powers_on_offer(party.table, scholar, spec) if scholar else ()
    conditions = tray_options.conditions_on_offer(scholar, spec) if scholar else ()
    off = [each.key for each in offered if each not in spec.powers]
    off += [each.key for each in conditions if each not in spec.conditions]
    return RollChoices(
        off=tuple(off),
        attack=bool(spec.strike and not casting),
        spell=casting.key if casting else "",
        victim=victim.key if victim and victim != test.roll.scholar else "",
        sacrifice=casting.sacrifice if casting else 1,
        targets=tuple(each.key for each in test.targets) or (NOBODY,),
        weapon=spec.strike.weapon.key if spec.strike and spec.strike.weapon else "",
        skill=spec.skill.key if spec.skill else "",
        push=spec.push,
        background=bool(spec.background),
        flaws=tuple(flaw.key for flaw in spec.flaws),
        penalties=spec.penalties,
        tags=spec.tags,
        claimed=tuple(item.key for item in spec.banked),
        ally=spec.ally.key if spec.ally else "",
        serendipity=spec.serendipity,
        ruling=spec.ruling,
        reason=test.ruling_reason,
        powers=tuple(power.key for power in spec.powers),
        item=spec.wanted.name if spec.wanted else "",
        bracket=spec.wanted.bracket if spec.wanted else Bracket.Standard,
        price=spec.wanted.price if spec.wanted else None,
        token=spec.token,
    )


def amended_spec(
    seat: Seat, party: Party, then: Party, test: RollCard, choices: RollChoices
) -> RollSpec:
    """The spec as the Dean amends it. `then` is the party as it was at the roll."""
    was = test.roll.spec
    if was.by_foe:
        return replace(was, penalties=choices.penalties, ruling=choices.ruling)
    scholar = then.scholar(test.roll.scholar.key)
    spell = was.casting.key if was.casting else ""
    attack = bool(was.strike and not spell)
    choices = replace(choices, attack=attack, spell=spell, defends="", search=was.search)
    kept = tuple(item for item in was.banked if not item.condition or item.key in choices.claimed)
    bank = party.all_stats[scholar.uid].bank
    added = tuple(item for item in bank if item.condition and item.key in choices.claimed)
    spec = spec_from_choices(seat, then, scholar, choices, was)
    return replace(spec, banked=kept + added, serendipity=was.serendipity and choices.serendipity)


def open_asks(scholar: Scholar) -> QuerySet[Offer]:
    offers = Offer.objects.filter(table=scholar.table_id, subject=scholar.uid, removed=False)
    return offers.filter(IS_ASK).select_related("card").order_by("-pk")


def _open_ask(scholar: Scholar, card_uid: str) -> Offer:
    if offer := open_asks(scholar).filter(card__uid=card_uid).first():
        return offer
    raise AskAnswered(scholar)


def _test_to_revel_in(seat: Seat, scholar: Scholar, uid: str) -> Card:
    card = _open_test(seat, uid)
    test = RollCard.of(card)
    if card.subject != scholar.uid or not test.roll.spec.background:
        raise Refusal("A Scholar revels only in their own test, when it used their Background.")
    if test.revel:
        raise AlreadyDone(card, "That test has been revelled in already.")
    return card


def _mule_item(seat: Seat, choices: RollChoices) -> MuleItem:
    """E4: a listed price stands, unless the Dean names another."""
    name = choices.item or equipment.UNNAMED
    listed = listed_price(seat.table, name)
    if listed and not (seat.is_dean and choices.price is not None):
        return listed.wanted
    return equipment.priced_item(name, choices.bracket, choices.price)


def _open_test(seat: Seat, uid: str) -> Card:
    matches = unsealed_tests(seat.table_id).filter(uid=uid)
    card = first_or_refuse(matches, "That test is no longer in play.")
    if not seat.is_dean and not is_amendable(seat.table, card):
        raise Refusal("It is too late: that test is over.")
    return card
