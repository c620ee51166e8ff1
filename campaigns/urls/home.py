"""Keeping, leaving and deleting a campaign."""

from django.urls import URLPattern, path

from campaigns.views import keeping

in_campaign: list[URLPattern] = [
    path("keeping/", keeping.keeping, name="keeping"),
    path("archive/", keeping.archive, name="archive"),
    path("leave/", keeping.leave, name="leave"),
    path("export/", keeping.export, name="export"),
    path("delete/", keeping.delete_campaign, name="delete_campaign"),
]
