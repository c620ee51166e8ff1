"""Routes for editing a sheet."""

from django.urls import path

from sheets.ink.sheet import views

urlpatterns = [
    path("skills/<uid:uid>/", views.edit_skill, name="skill"),
    path("traits/<uid:uid>/remove/", views.remove_trait, name="remove_trait"),
    path("scholars/<uid:scholar>/number/", views.set_track, name="number"),
    path("scholars/<uid:scholar>/skills/", views.add_skill, name="add_skill"),
    path("scholars/<uid:scholar>/flaws/", views.add_flaw, name="add_flaw"),
    path("scholars/<uid:scholar>/items/", views.add_item, name="add_item"),
    path("scholars/<uid:scholar>/history/", views.show_track_history, name="history"),
    path("scholars/<uid:scholar>/manage/", views.manage_scholar, name="manage"),
    path("scholars/<uid:scholar>/bank/", views.bank_bonus, name="bank"),
]
