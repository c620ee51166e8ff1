"""The app's configuration, which installs the checks that run before migrating."""

from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate


class SiteConfig(AppConfig):
    name = "bloodink_site"

    def ready(self) -> None:
        from bloodink_site.hosting.startup import before_migrating

        # The signal is sent once for each app with models, so this listens for only one.
        pre_migrate.connect(before_migrating, sender=apps.get_app_config("rules"))
