"""Routes for the Chronicle."""

from django.urls import path

from campaigns.chronicle import list_views, views
from campaigns.chronicle.labels.views import edit_labels

urlpatterns = [
    path("chronicle/find/", list_views.search_chronicle, name="find"),
    path("chronicle/jot/", views.create_page, name="jot"),
    path("chronicle/shelf/", list_views.list_pages, name="shelf"),
    path("chronicle/deleted/", list_views.list_deleted_pages, name="deleted"),
    path("chronicle/bonds/", list_views.list_bonds, name="all_bonds"),
    path("pages/<uid:page>/", views.open_page, name="page"),
    path("pages/<uid:page>/read/", views.read_page, name="read_page"),
    path("pages/<uid:page>/address/", views.show_address, name="page_address"),
    path("pages/<uid:page>/tick/", views.tick_task, name="tick_task"),
    path("pages/<uid:page>/labels/", edit_labels, name="labels"),
    path("pages/<uid:page>/delete/", views.delete_page, name="delete_page"),
    path("pages/<uid:page>/restore/", views.restore_page, name="restore_page"),
    path("pages/<uid:page>/sealed/", views.show_page_secret, name="sealed_half"),
    path("pages/<uid:page>/reveal/", views.reveal_page, name="reveal_page"),
    path("prep/", list_views.show_prep, name="prep"),
    path("show/", views.show_on_tv, name="show_on_tv"),
]
