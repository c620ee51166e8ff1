"""The route of a player's Notifications tray."""

from django.urls import path

from campaigns.notify import views

urlpatterns = [path("notifications/", views.notifications, name="notifications")]
