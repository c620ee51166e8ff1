"""Routes for the Dean's plan and notes."""

from django.urls import path

from campaigns.plan import views

urlpatterns = [
    path("plan/", views.prepare_scene, name="prepare_scene"),
    path("plan/<uid:scene>/", views.planned_scene, name="planned"),
    path("plan/<uid:scene>/begin/", views.begin_planned, name="begin_planned"),
    path("plan/<uid:scene>/move/", views.move_planned, name="move_planned"),
    path("plan/<uid:scene>/drop/", views.drop_planned, name="drop_planned"),
    path("plan/<uid:scene>/items/", views.add_item, name="add_plan_item"),
    path("plan/items/<uid:item>/use/", views.use_item, name="use_plan_item"),
    path("plan/items/<uid:item>/remove/", views.remove_item, name="remove_plan_item"),
    path("scholars/<uid:scholar>/sealed/", views.character_notes, name="dean_notes"),
]
