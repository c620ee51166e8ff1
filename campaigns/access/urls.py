"""Routes for invites and Seats."""

from django.urls import path

from campaigns.access import invite_views, seat_views

on_site = [
    path("join/<slug:key>/", invite_views.join, name="join"),
    path("join/<slug:key>/back/", invite_views.rejoin, name="come_back"),
    path("knock/<uid:uid>/", invite_views.rejoin_status, name="knock"),
    path("seat/<slug:key>/", invite_views.redeem_seat_link, name="seat_link"),
]
urlpatterns = [
    path("seats/", seat_views.manage_seats, name="seats"),
    path("seats/mine/", invite_views.request_other_seat, name="wrong_seat"),
    path("seats/<uid:uid>/link/", seat_views.issue_seat_link, name="lost_phone"),
    path("seats/<uid:uid>/role/", seat_views.set_role, name="role"),
    path("seats/<uid:uid>/remove/", seat_views.remove_member, name="remove_member"),
    path("knocks/", seat_views.answer_rejoin_requests, name="returning"),
    path("knocks/<uid:uid>/", seat_views.answer_rejoin_request, name="answer_knock"),
    path("tv/", seat_views.manage_tv_link, name="tv"),
    path("other-chair/", seat_views.switch_demo_role, name="other_chair"),
]
