"""Routes for the Chronicle's contents, search box and lists."""

from django.urls import path

from campaigns.chronicle.finding import views

urlpatterns = [
    path("chronicle/contents/", views.show_contents, name="contents"),
    path("chronicle/find/", views.search_chronicle, name="find"),
    path("chronicle/shelf/", views.list_pages, name="shelf"),
    path("chronicle/shelf/show/", views.show_label, name="show_label"),
    path("chronicle/maps/", views.list_maps, name="all_maps"),
    path("chronicle/deleted/", views.list_deleted_pages, name="deleted"),
    path("chronicle/bonds/", views.list_bonds, name="all_bonds"),
    path("prep/", views.show_prep, name="prep"),
]
