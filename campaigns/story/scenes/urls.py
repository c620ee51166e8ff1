"""Routes for scenes."""

from django.urls import path

from campaigns.story.scenes import views

on_screen = [path("scene/pictures/<uid:uid>/", views.scene_picture, name="scene_picture")]
urlpatterns = [
    *on_screen,
    path("scene/", views.new_scene, name="new_scene"),
    path("scene/now/", views.show_scene, name="scene"),
    path("scene/change/", views.change_scene, name="change_scene"),
    path("scene/picture/set/", views.set_picture, name="set_scene_picture"),
    path("scene/present/", views.set_presence, name="scene_presence"),
    path("scene/cut/", views.cut_to_scene, name="cut_to_scene"),
    path("scene/end/", views.end_scene, name="end_scene"),
]
