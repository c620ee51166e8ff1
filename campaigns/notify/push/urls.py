"""Routes for Web Push."""

from django.urls import path

from campaigns.notify.push import views

urlpatterns = [
    path("notifications/push/", views.set_push, name="push"),
    path("cards/<uid:card>/open/", views.open_card, name="open_card"),
]
