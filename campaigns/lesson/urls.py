"""Routes for the first lesson."""

from django.urls import path

from campaigns.lesson import views

on_site = [path("learn/", views.learn_to_play, name="learn")]
urlpatterns = [
    path("lesson/go-on/", views.go_on, name="lesson_go_on"),
    path("lesson/resume/", views.resume, name="lesson_resume"),
    path("lesson/leave/", views.leave, name="lesson_leave"),
    path("lesson/bring/", views.bring_scholar, name="lesson_bring"),
]
