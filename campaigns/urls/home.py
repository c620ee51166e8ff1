"""Keeping, leaving and deleting a campaign."""

from django.urls import URLPattern, path

from campaigns.views import files, keeping

in_campaign: list[URLPattern] = [
    path("keeping/", keeping.keeping, name="keeping"),
    path("archive/", keeping.archive, name="archive"),
    path("leave/", keeping.leave, name="leave"),
    path("export/", files.export, name="export"),
    path("export/log/", files.export_log, name="export_log"),
    path("export/whole/", files.export_whole, name="export_whole"),
    path("export/characters/<uid:scholar>/", files.character_file, name="character_file"),
    path("arrivals/", files.bring_character, name="bring_character"),
    path("arrivals/<uid:uid>/", files.arrival, name="arrival"),
    path("seats/links/", files.seat_links, name="seat_links"),
    path("delete/", keeping.delete_campaign, name="delete_campaign"),
]
