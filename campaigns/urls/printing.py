"""Sheets and rules for paper."""

from django.urls import URLPattern, path

from campaigns.views import printing

in_campaign: list[URLPattern] = [
    path("print/sheet/", printing.blank_sheet, name="print_blank"),
    path("print/sheet/<uid:scholar>/", printing.filled_sheet, name="print_sheet"),
    path("print/rules/", printing.rules_summary, name="print_rules"),
]
