"""Routes for belongings."""

from django.urls import path

from sheets.ink.belongings import views

urlpatterns = [
    path("scholars/<uid:scholar>/load/", views.set_load, name="load"),
    path("scholars/<uid:scholar>/earn/", views.adjust_money, name="earn"),
    path("scholars/<uid:scholar>/purse/", views.buy_item, name="purse"),
    path("items/<uid:uid>/", views.edit_item, name="item"),
    path("items/<uid:uid>/magic/", views.set_item_magic, name="magic"),
    path("prices/", views.edit_prices, name="prices"),
    path("prices/<uid:uid>/remove/", views.remove_price, name="strike_price"),
]
