"""Routes for exports and imports."""

from django.urls import path

from campaigns.files import views

on_site = [path("import/", views.import_campaign_file, name="import")]
urlpatterns = [
    path("export/", views.export_markdown, name="export"),
    path("export/log/", views.export_log, name="export_log"),
    path("export/whole/", views.export_campaign_file, name="export_whole"),
    path("export/characters/<uid:scholar>/", views.export_character, name="character_file"),
    path("arrivals/", views.import_character, name="bring_character"),
    path("arrivals/<uid:uid>/", views.review_character_import, name="arrival"),
    path("seats/links/", views.issue_seat_links, name="seat_links"),
]
