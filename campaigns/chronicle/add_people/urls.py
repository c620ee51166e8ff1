"""The route for adding several people."""

from django.urls import path

from campaigns.chronicle.add_people import views

urlpatterns = [path("chronicle/people/add/", views.add_people, name="add_people")]
