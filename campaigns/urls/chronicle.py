"""The Chronicle, prep and sessions, under a campaign's address."""

from django.urls import path

from campaigns.views import chronicle, sessions, versions

on_screen = [path("pages/<uid:page>/picture/", chronicle.picture, name="picture")]

in_campaign = [
    *on_screen,
    path("chronicle/", sessions.front, name="front"),
    path("chronicle/find/", chronicle.find, name="find"),
    path("chronicle/jot/", chronicle.jot, name="jot"),
    path("chronicle/shelf/", chronicle.shelf, name="shelf"),
    path("chronicle/deleted/", chronicle.deleted, name="deleted"),
    path("chronicle/sessions/", sessions.all_sessions, name="all_sessions"),
    path("chronicle/bonds/", sessions.all_bonds, name="all_bonds"),
    path("chronicle/log/", sessions.whole_log, name="whole_log"),
    path("pages/<uid:page>/", chronicle.page, name="page"),
    path("pages/<uid:page>/read/", chronicle.read_page, name="read_page"),
    path("pages/<uid:page>/delete/", chronicle.delete_page, name="delete_page"),
    path("pages/<uid:page>/restore/", chronicle.restore_page, name="restore_page"),
    path("pages/<uid:page>/versions/", versions.versions, name="versions"),
    path("pages/<uid:page>/versions/picture/", versions.version_picture, name="version_picture"),
    path("pages/<uid:page>/versions/erase/", versions.erase_versions, name="erase_versions"),
    path("pages/<uid:page>/erase/", versions.erase_page, name="erase_page"),
    path("pages/<uid:page>/sealed/", chronicle.sealed_half, name="sealed_half"),
    path("pages/<uid:page>/picture/set/", chronicle.set_picture, name="set_picture"),
    path("pages/<uid:page>/reveal/", chronicle.reveal_page, name="reveal_page"),
    path("prep/", sessions.prep, name="prep"),
    path("show/", chronicle.show_on_tv, name="show_on_tv"),
    path("cards/<uid:card>/keep/", sessions.keep, name="keep"),
    path("scene/", sessions.new_scene, name="new_scene"),
    path("session/zero/", sessions.session_zero, name="session_zero"),
    path("session/start/", sessions.start_session, name="start_session"),
    path("session/end/", sessions.end_session, name="end_session"),
    path("boundaries/<uid:uid>/remove/", sessions.remove_boundary, name="remove_boundary"),
]
