from importlib import import_module

from django.apps import AppConfig
from django.urls import register_converter
from django.utils.module_loading import import_string


class Campaigns(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        register_converter(import_string("campaigns.converters.UidConverter"), "uid")
        # It listens for new people.
        import_module("campaigns.actions.chronicle")
