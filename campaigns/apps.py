"""Connects the campaigns app to the layers beneath it, once Django has loaded the models."""

from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.urls import register_converter


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from campaigns.chronicle.index.page_index import after_migrating
        from campaigns.chronicle.people import introductions
        from campaigns.converters import UidConverter
        from campaigns.games.interface import all_games
        from campaigns.table.news import reply_with_news
        from rules.web import replies
        from sheets import people

        register_converter(UidConverter, "uid")
        post_migrate.connect(after_migrating, sender=self)
        replies.hooks.reply_with_news = reply_with_news
        people.hooks.person_pages = introductions.person_pages
        people.hooks.pages_of = introductions.pages_of
        people.hooks.introduce = introductions.introduce
        # Importing a game registers its kinds of card, and importing the others connects signals.
        all_games()
        import_module("campaigns.notify.discord.actions")
        for module in ("chronicle.actions", "access.link_revocation", "access.actions", "live.bus"):
            import_module(f"campaigns.{module}")
        import_module("campaigns.notify.push.service")
