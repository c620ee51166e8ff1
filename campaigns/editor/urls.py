"""Routes for the pack editor."""

from django.urls import path

from campaigns.editor import views

urlpatterns = [
    path("content/", views.show_chapter, name="content"),
    path("content/entry/", views.edit_entry, name="write_entry"),
    path("content/hide/", views.hide_entry, name="hide_entry"),
    path("content/remove/", views.remove_entry, name="remove_entry"),
    path("content/paste/", views.paste_outline, name="paste_outline"),
    path("content/download/", views.download_pack, name="download_pack"),
    path("content/upload/", views.upload_pack, name="upload_pack"),
    path("content/restore/", views.restore_pack, name="restore_pack"),
]
