"""Routes for fights."""

from django.urls import path

from sheets.ink.fights import foe_views, views

urlpatterns = [
    path("cards/<uid:card>/take/<uid:who>/", views.take_hit, name="take_hit"),
    path("cards/<uid:card>/defend/<uid:foe>/", views.foe_defends, name="foe_defends"),
    path("cards/<uid:card>/waive/<uid:who>/", views.waive_resist, name="waive_resist"),
    path("cards/<uid:card>/fate/<uid:who>/", views.say_fate, name="say_fate"),
    path("foes/", foe_views.add_foes, name="add_foes"),
    path("foes/<uid:foe>/", foe_views.edit_foe, name="foe"),
    path("foes/<uid:foe>/attack/", views.foe_attacks, name="foe_attacks"),
    path("foes/<uid:foe>/number/", foe_views.set_foe_track, name="foe_number"),
    path("foes/<uid:foe>/show/", foe_views.show_figures, name="show_figures"),
    path("foes/<uid:foe>/remove/", foe_views.remove_foe, name="remove_foe"),
    path("bestiary/<uid:uid>/remove/", foe_views.remove_from_bestiary, name="strike_beast"),
    path("pages/<uid:page>/figures/", foe_views.person_figures, name="person_figures"),
    path("staged/", foe_views.stage_encounter, name="staging"),
    path("staged/<uid:uid>/reveal/", foe_views.reveal_encounter, name="reveal_encounter"),
    path("staged/<uid:uid>/discard/", foe_views.discard_encounter, name="discard_encounter"),
    path("fight/surprise/", views.set_surprise, name="ambush"),
    path("fight/end/", views.end_encounter, name="end_encounter"),
    path("fighters/<uid:who>/turn/", views.begin_or_end_turn, name="turn"),
    path("fighters/<uid:who>/out/", foe_views.take_out, name="take_out"),
]
