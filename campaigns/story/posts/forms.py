"""Forms for posts, their links, and the unread mark."""

from django import forms

from campaigns.chronicle.markdown.link_syntax import MAX_LINK_LENGTH
from campaigns.story.posts.cards import POST_LENGTH
from rules.web.forms import ParagraphsField, text_field, uid_field


class TextForm(forms.Form):
    text = ParagraphsField(POST_LENGTH)


class PostForm(TextForm):
    voice = uid_field()
    name = text_field(required=False)
    whisper = forms.BooleanField(required=False)


class LinkForm(forms.Form):
    name = text_field(MAX_LINK_LENGTH)
    # The hashed name of the page, when `name` is only a label.
    key = text_field(required=False)
    peek = forms.BooleanField(required=False)
    # The position in the log of the text that holds the link.
    at = forms.IntegerField(min_value=0, max_value=2**53, required=False)


class CompletionForm(forms.Form):
    q = text_field(required=False)
    people = forms.BooleanField(required=False)
    peek = forms.BooleanField(required=False)


class ReadForm(forms.Form):
    position = forms.IntegerField(min_value=0, max_value=2**53)
