"""Routes for importing and exporting notes."""

from django.urls import path

from campaigns.vaults import views

urlpatterns = [
    path("notes/", views.show_imports, name="import_notes"),
    path("notes/upload/", views.upload_notes, name="upload_notes"),
    path("notes/preview/", views.preview_notes, name="preview_notes"),
    path("notes/confirm/", views.confirm_notes, name="confirm_notes"),
    path("notes/progress/", views.import_progress, name="notes_progress"),
    path("notes/imports/<uid:uid>/take-back/", views.take_back_notes, name="take_back_notes"),
    path("export/notes/", views.export_notes, name="export_notes"),
]
