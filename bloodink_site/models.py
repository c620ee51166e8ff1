"""What the server remembers for its own housekeeping. None of it is part of a campaign."""

from django.db import models

from campaigns.models import Campaign


class DemoUse(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    last_day = models.DateField()

    def __str__(self) -> str:
        return f"Last used on {self.last_day}"
