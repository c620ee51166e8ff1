"""Routes for clocks."""

from django.urls import path

from campaigns.story.clocks import views

urlpatterns = [
    path("clocks/", views.new_clock, name="new_clock"),
    path("clocks/<uid:clock>/", views.edit_clock, name="clock"),
    path("clocks/<uid:clock>/tick/", views.tick_clock, name="tick_clock"),
    path("clocks/<uid:clock>/reveal/", views.reveal_clock, name="reveal_clock"),
    path("clocks/<uid:clock>/remove/", views.put_away_clock, name="put_away_clock"),
]
