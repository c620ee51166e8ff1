"""Routes for autosave."""

from django.urls import path

from campaigns.autosave import views

urlpatterns = [
    path("write/", views.save_text, name="write"),
    path("rivals/<uid:uid>/", views.resolve_conflict, name="rival"),
]
