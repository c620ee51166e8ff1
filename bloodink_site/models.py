"""When each demo campaign was last used, so that old ones can be deleted."""

from django.db import models

from campaigns.models import Campaign


class DemoUse(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    last_day = models.DateField()

    def __str__(self) -> str:
        return f"Last used on {self.last_day}"
