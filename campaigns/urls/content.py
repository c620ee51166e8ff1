"""The Dean’s editing of the pack."""

from django.urls import URLPattern, path

from campaigns.views import content

in_campaign: list[URLPattern] = [
    path("content/", content.chapter, name="content"),
    path("content/entry/", content.entry, name="write_entry"),
    path("content/hide/", content.hide, name="hide_entry"),
    path("content/remove/", content.remove, name="remove_entry"),
    path("content/paste/", content.paste, name="paste_outline"),
    path("content/download/", content.download, name="download_pack"),
    path("content/upload/", content.upload, name="upload_pack"),
    path("content/restore/", content.restore, name="restore_pack"),
]
