"""Routes for cards and the log."""

from django.urls import path

from campaigns.log import views

urlpatterns = [
    path("dice/", views.roll_free_dice, name="free_dice"),
    path("cards/<uid:card>/", views.show_card, name="card"),
    path("cards/<uid:card>/peek/", views.peek_card, name="peek"),
    path("cards/<uid:card>/reveal/", views.reveal_card, name="reveal"),
    path("cards/<uid:card>/undo/", views.undo, name="undo"),
    path("chronicle/log/", views.search_log, name="whole_log"),
]
