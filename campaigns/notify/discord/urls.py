"""Routes for Discord."""

from django.urls import path

from campaigns.notify.discord import views

urlpatterns = [
    path("discord/", views.webhook, name="discord"),
    path("discord/topic/", views.set_topic, name="discord_topic"),
    path("discord/test/", views.send_test, name="discord_test"),
    path("discord/remove/", views.remove_webhook, name="remove_discord"),
    path("discord/mentions/", views.mentions, name="discord_mentions"),
]
