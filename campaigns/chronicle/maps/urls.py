"""Routes for pictures at full screen."""

from django.urls import path

from campaigns.chronicle.maps import views

MAP = "pages/<uid:page>/pictures/<uid:picture>/map/"
urlpatterns = [
    path(MAP, views.show_map, name="map"),
    path(f"{MAP}pins/", views.add_pin, name="add_pin"),
    path(f"{MAP}pins/move/", views.move_pin, name="move_pin"),
    path(f"{MAP}pins/remove/", views.remove_pin, name="remove_pin"),
    path(f"{MAP}point/", views.point_at, name="point_at"),
    path(f"{MAP}tv/", views.set_tv_map, name="tv_map"),
    path("full-screen/scene/", views.show_scene_picture, name="whole_scene_picture"),
    path("full-screen/portraits/<uid:who>/", views.show_portrait, name="whole_portrait"),
]
