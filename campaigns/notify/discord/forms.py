"""Forms for the webhook and for mentions."""

from django import forms

from campaigns.models import DiscordWebhook
from rules.web.forms import ListField, choice_field, text_field


class WebhookForm(forms.Form):
    address = text_field(500)
    topics = ListField(choice_field(DiscordWebhook.Topic.values))


class TopicForm(forms.Form):
    topic = choice_field(DiscordWebhook.Topic.values)
    is_on = forms.BooleanField(required=False)


class MentionForm(forms.Form):
    user_id = text_field()
