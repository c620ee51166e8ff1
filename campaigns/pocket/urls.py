"""Routes for the copy that needs no server."""

from django.urls import path

from campaigns.pocket import views

urlpatterns = [
    path("pocket/", views.show_tray, name="pocket"),
    path("pocket/copy/", views.download_copy, name="pocket_copy"),
]
on_site = [path("pocket/copies/", views.allowed_copies, name="allowed_copies")]
