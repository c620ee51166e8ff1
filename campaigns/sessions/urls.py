"""Routes for sessions."""

from django.urls import path

from campaigns.sessions import views

urlpatterns = [
    path("chronicle/", views.chronicle_home, name="front"),
    path("chronicle/sessions/", views.list_sessions, name="all_sessions"),
    path("cards/<uid:card>/keep/", views.keep_for_recap, name="keep"),
    path("session/zero/", views.session_zero, name="session_zero"),
    path("session/start/", views.start_session, name="start_session"),
    path("session/end/", views.end_session, name="end_session"),
    path("boundaries/<uid:uid>/remove/", views.remove_boundary, name="remove_boundary"),
]
