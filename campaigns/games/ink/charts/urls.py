"""Routes for charts."""

from django.urls import path

from campaigns.games.ink.charts import views

urlpatterns = [path("charts/", views.charts, name="charts")]
