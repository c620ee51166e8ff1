from django.urls import URLPattern, URLResolver, include, path

from campaigns.urls import chronicle, content, home, ink, printing, salt
from campaigns.views import files, joining, log, pages, pauses, prose, reference, seats, welcome
from rules.terms import INK, SALT

card = [
    path("", log.card, name="card"),
    path("peek/", log.peek, name="peek"),
    path("hear/", log.hear, name="hear"),
    path("reveal/", log.reveal, name="reveal"),
    path("undo/", log.undo, name="undo"),
]

campaign: list[URLPattern | URLResolver] = [
    path("", pages.door, name="door"),
    # The gate closes each game's routes at the other's table.
    path("", include(ink.in_campaign), {"game": INK.key}),
    path("", include(salt.in_campaign), {"game": SALT.key}),
    path("table/", pages.table, name="table"),
    path("live/", pages.live, name="live"),
    path("log/<int:before>/", pages.older, name="older"),
    path("say/", log.say, name="say"),
    path("whisper/", log.whisper, name="whisper"),
    path("dice/", log.free_dice, name="free_dice"),
    path("x-card/", log.x_card, name="x_card"),
    path("x-card/lift/", log.lift_x_card, name="lift_x_card"),
    path("pause/", pauses.pause, name="pause"),
    path("write/", prose.write, name="write"),
    path("rivals/<uid:uid>/", prose.rival, name="rival"),
    path("menu/", seats.menu, name="menu"),
    path("seats/", seats.seats, name="seats"),
    path("seats/mine/", joining.wrong_seat, name="wrong_seat"),
    path("seats/<uid:uid>/link/", seats.lost_phone, name="lost_phone"),
    path("seats/<uid:uid>/role/", seats.role, name="role"),
    path("seats/<uid:uid>/remove/", seats.remove_member, name="remove_member"),
    path("knocks/<uid:uid>/", seats.answer_knock, name="answer_knock"),
    path("tv/", seats.tv, name="tv"),
    path("rename/", seats.rename, name="rename"),
    path("other-chair/", seats.other_chair, name="other_chair"),
    path("cards/<uid:card>/", include(card)),
    path("rules/", reference.rules, name="rules"),
    path("rules/one/", reference.rule, name="rule"),
    *chronicle.in_campaign,
    *home.in_campaign,
    *content.in_campaign,
    *printing.in_campaign,
]

screen = [
    path("", pages.screen, name="door"),
    path("live/", pages.live, name="live"),
    *chronicle.on_screen,
]

urlpatterns = [
    path("", welcome.welcome, name="welcome"),
    path("pauses/", pauses.pauses, name="pauses"),
    path("start/", welcome.start, name="start"),
    path("scholar/", welcome.alone, name="alone"),
    path("import/", files.import_whole, name="import"),
    path("demo/", welcome.demo, name="demo"),
    path("join/<slug:key>/", joining.join, name="join"),
    path("join/<slug:key>/back/", joining.come_back, name="come_back"),
    path("knock/<uid:uid>/", joining.knock, name="knock"),
    path("seat/<slug:key>/", joining.seat_link, name="seat_link"),
    # The gate turns `table` or `screen_key` into the `seat` that these views receive.
    path("c/<uid:table>/", include((campaign, "campaigns"))),
    path("tv/<slug:screen_key>/", include((screen, "screen"))),
]
