"""Routes for printing."""

from django.urls import path

from campaigns.printing import views
from campaigns.printing.book import views as book

urlpatterns = [
    path("print/sheet/", views.blank_sheet, name="print_blank"),
    path("print/sheet/<uid:scholar>/", views.filled_sheet, name="print_sheet"),
    path("print/rules/", views.rules_summary, name="print_rules"),
    path("print/book/", book.book, name="book"),
]
