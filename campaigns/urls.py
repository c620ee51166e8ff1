"""Gathers each feature's routes under a campaign's address, the TV's, or the site's."""

from django.urls import include, path

from campaigns.access import urls as access
from campaigns.chronicle.pictures import urls as pictures
from campaigns.files import urls as files
from campaigns.games.interface import all_games
from campaigns.home import urls as home
from campaigns.pocket import urls as pocket
from campaigns.reference import urls as reference
from campaigns.story.faces import urls as faces
from campaigns.story.scenes import urls as scenes
from campaigns.table import urls as table
from campaigns.x_card import urls as x_card

FEATURES = (
    *("table", "log", "autosave", "x_card", "sessions"),
    *("chronicle", "chronicle.versions", "chronicle.pictures", "chronicle.maps"),
    *("access", "home", "files", "vaults", "editor", "reference", "printing", "pocket"),
    *("chronicle.finding", "chronicle.add_people", "notify.discord"),
    *("story.scenes", "story.posts", "story.clocks", "story.faces", "plan", "improvise"),
    *("notify", "notify.push"),
)
in_campaign = [
    # The gate closes each game's routes at the other game's table.
    *(path("", include(game.urls), {"game": key}) for key, game in all_games().items()),
    *(path("", include(f"campaigns.{feature}.urls")) for feature in FEATURES),
]
on_screen = [*table.on_screen, *pictures.on_screen, *scenes.on_screen, *faces.on_screen]
urlpatterns = [
    # The gate turns `table` or `screen_key` into the `seat` that these views receive.
    path("c/<uid:table>/", include((in_campaign, "campaigns"))),
    path("tv/<slug:screen_key>/", include((on_screen, "screen"))),
    *home.on_site,
    *access.on_site,
    *files.on_site,
    *pocket.on_site,
    *reference.on_site,
    *x_card.on_site,
    *(route for game in all_games().values() for route in game.site_urls),
]
