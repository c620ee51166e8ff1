"""Routes for the Chronicle."""

from django.urls import path

from campaigns.chronicle import views
from campaigns.chronicle.labels.views import edit_labels

urlpatterns = [
    path("chronicle/jot/", views.create_page, name="jot"),
    path("pages/<uid:page>/", views.open_page, name="page"),
    path("pages/<uid:page>/read/", views.read_page, name="read_page"),
    path("pages/<uid:page>/address/", views.show_address, name="page_address"),
    path("pages/<uid:page>/tick/", views.tick_task, name="tick_task"),
    path("pages/<uid:page>/labels/", edit_labels, name="labels"),
    path("pages/<uid:page>/delete/", views.delete_page, name="delete_page"),
    path("pages/<uid:page>/restore/", views.restore_page, name="restore_page"),
    path("pages/<uid:page>/sealed/", views.show_page_secret, name="sealed_half"),
    path("pages/<uid:page>/reveal/", views.reveal_page, name="reveal_page"),
    path("show/", views.show_on_tv, name="show_on_tv"),
]
