"""Routes for posts and whispers."""

from django.urls import path

from campaigns.story.posts import views

urlpatterns = [
    path("say/", views.say, name="say"),
    path("whisper/", views.whisper_to_players, name="whisper"),
    path("cards/<uid:card>/hear/", views.read_whisper, name="hear"),
    path("cards/<uid:card>/rewrite/", views.correct_post, name="correct_post"),
    path("cards/<uid:card>/retract/", views.withdraw_post, name="withdraw_post"),
    path("story/link/", views.follow_link, name="follow_link"),
    path("story/names/", views.complete_link, name="complete_link"),
    path("story/unread/", views.unread_mark, name="unread"),
]
