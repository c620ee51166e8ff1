"""The route for improvising."""

from django.urls import path

from campaigns.improvise import views

urlpatterns = [path("improvise/", views.improvise, name="improvise")]
