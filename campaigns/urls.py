from django.urls import URLPattern, URLResolver, include, path, register_converter
from django.urls.converters import StringConverter

from campaigns.views import (
    belongings,
    dean,
    debts,
    history,
    ink,
    joining,
    lives,
    log,
    making,
    pages,
    portraits,
    rolling,
    seats,
    sheets,
    tokens,
    welcome,
)
from rules.models import UID_LENGTH


class UidConverter(StringConverter):
    regex = f"[a-z0-9]{{{UID_LENGTH}}}"


register_converter(UidConverter, "uid")

scholar = [
    path("", pages.play, name="play"),
    path("roll/", rolling.roll, name="roll"),
    path("advantage/from/<uid:other>/", rolling.ask_advantage, name="ask_advantage"),
    path("advantage/to/<uid:other>/", rolling.give_advantage, name="give_advantage"),
    path("number/", sheets.number, name="number"),
    path("skills/", sheets.add_skill, name="add_skill"),
    path("flaws/", sheets.add_flaw, name="add_flaw"),
    path("make/", making.make, name="make"),
    path("xp/", making.spend_xp, name="spend_xp"),
    path("surprise/", making.surprise, name="surprise"),
    path("finish/", making.finish, name="finish"),
    path("claim/", making.claim, name="claim"),
    path("ink/", ink.pigmentation, name="pigmentation"),
    path("token/", tokens.token, name="token"),
    path("debts/", debts.new_debt, name="new_debt"),
    path("load/", belongings.load, name="load"),
    path("items/", belongings.add_item, name="add_item"),
    path("earn/", belongings.earn, name="earn"),
    path("purse/", belongings.purse, name="purse"),
    path("portrait/", portraits.sit_for_portrait, name="sit_for_portrait"),
    path("history/", history.history, name="history"),
    path("fate/", lives.fate, name="fate"),
    path("recall/", lives.recall, name="recall"),
    path("offer/", lives.offer, name="offer"),
    path("memorial/", lives.memorial, name="memorial"),
    path("deal/", sheets.deal, name="deal"),
    path("manage/", sheets.manage, name="manage"),
    path("bank/", sheets.bank, name="bank"),
    path("hands/", sheets.hands, name="hands"),
    path("remove/", sheets.remove_scholar, name="remove_scholar"),
]

card = [
    path("", log.card, name="card"),
    path("peek/", log.peek, name="peek"),
    path("hear/", log.hear, name="hear"),
    path("close/", rolling.close_ask, name="close_ask"),
    path("reveal/", log.reveal, name="reveal"),
    path("undo/", log.undo, name="undo"),
    path("effect/", rolling.effect, name="effect"),
    path("answer/", rolling.answer, name="answer"),
    path("token/", rolling.spend_token, name="spend_token"),
    path("serendipity/", rolling.serendipity, name="serendipity"),
    path("correct/", rolling.correct, name="correct"),
    path("amend/", rolling.amend, name="amend"),
    path("grant/<uid:scholar>/", rolling.grant, name="grant"),
    path("decline/<uid:scholar>/", rolling.decline, name="decline"),
]

campaign: list[URLPattern | URLResolver] = [
    path("", pages.door, name="door"),
    path("table/", pages.table, name="table"),
    path("live/", pages.live, name="live"),
    path("log/<int:before>/", pages.older, name="older"),
    path("say/", log.say, name="say"),
    path("whisper/", log.whisper, name="whisper"),
    path("dice/", log.free_dice, name="free_dice"),
    path("x-card/", log.x_card, name="x_card"),
    path("x-card/lift/", log.lift_x_card, name="lift_x_card"),
    path("ask/", rolling.ask, name="ask"),
    path("write/", sheets.write, name="write"),
    path("rivals/<uid:uid>/", sheets.rival, name="rival"),
    path("skills/<uid:uid>/", sheets.skill, name="skill"),
    path("traits/<uid:uid>/remove/", sheets.remove_trait, name="remove_trait"),
    path("scholars/", making.new_scholar, name="new_scholar"),
    path("scholars/<uid:scholar>/", include(scholar)),
    path("cards/<uid:card>/", include(card)),
    path("items/<uid:uid>/", belongings.item, name="item"),
    path("talents/<uid:uid>/use/", ink.use, name="use"),
    path("debts/<uid:uid>/", debts.call_in, name="call_in"),
    path("debts/<uid:uid>/clear/", debts.clear_debt, name="clear_debt"),
    path("portraits/<uid:uid>/", portraits.portrait, name="portrait"),
    path("session/start/", dean.start_session, name="start_session"),
    path("session/end/", dean.end_session, name="end_session"),
    path("xp/", dean.award_xp, name="award_xp"),
    path("time/", dean.pass_time, name="pass_time"),
    path("day/", dean.new_day, name="new_day"),
    path("scene/", dean.new_scene, name="new_scene"),
    path("hard-move/", dean.hard_move, name="hard_move"),
    path("tokens/", dean.deal_tokens, name="deal_tokens"),
    path("prices/", dean.prices, name="prices"),
    path("prices/<uid:uid>/remove/", dean.strike_price, name="strike_price"),
    path("menu/", seats.menu, name="menu"),
    path("seats/", seats.seats, name="seats"),
    path("seats/<uid:uid>/link/", seats.lost_phone, name="lost_phone"),
    path("seats/<uid:uid>/role/", seats.role, name="role"),
    path("seats/<uid:uid>/remove/", seats.remove_member, name="remove_member"),
    path("knocks/<uid:uid>/", seats.answer_knock, name="answer_knock"),
    path("tv/", seats.tv, name="tv"),
    path("house-rules/", seats.house_rules, name="house_rules"),
    path("rename/", seats.rename, name="rename"),
    path("other-chair/", seats.other_chair, name="other_chair"),
]

screen = [
    path("", pages.screen, name="door"),
    path("live/", pages.live, name="live"),
]

urlpatterns = [
    path("", welcome.welcome, name="welcome"),
    path("start/", welcome.start, name="start"),
    path("scholar/", welcome.alone, name="alone"),
    path("demo/", welcome.demo, name="demo"),
    path("join/<slug:key>/", joining.join, name="join"),
    path("join/<slug:key>/back/", joining.come_back, name="come_back"),
    path("knock/<uid:uid>/", joining.knock, name="knock"),
    path("seat/<slug:key>/", joining.seat_link, name="seat_link"),
    # The gate turns `table` or `screen_key` into the `seat` that these views receive.
    path("c/<uid:table>/", include((campaign, "campaigns"))),
    path("tv/<slug:screen_key>/", include((screen, "screen"))),
]
