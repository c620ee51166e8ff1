"""Routes for a page's pictures."""

from django.urls import path

from campaigns.chronicle.pictures import views

on_screen = [
    path("pages/<uid:page>/picture/", views.page_picture, name="picture"),
    path("pages/<uid:page>/pictures/<uid:picture>/", views.page_picture, name="page_image"),
]
urlpatterns = [
    *on_screen,
    path("pages/<uid:page>/picture/set/", views.set_picture, name="set_picture"),
    path("pages/<uid:page>/picture/attach/", views.attach_picture, name="attach_picture"),
]
