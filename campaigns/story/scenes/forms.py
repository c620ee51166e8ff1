"""Forms for beginning, changing and ending scenes."""

from django import forms

from campaigns.chronicle.markdown.comments import HIDES_NOTHING, MARKER
from campaigns.models.story import WORDS_LENGTH
from campaigns.story.scenes.backdrops import BACKDROPS
from rules.web.forms import ListField, ParagraphsField, as_choices, text_field, uid_field


class SceneForm(forms.Form):
    scene = uid_field()


class DetailsForm(forms.Form):
    name = text_field(required=False)
    place = text_field(required=False)
    words = ParagraphsField(WORDS_LENGTH, required=False)
    backdrop = forms.ChoiceField(
        choices=as_choices(key for keys in BACKDROPS.values() for key in keys), required=False
    )

    def clean_words(self) -> str:
        if MARKER in self.cleaned_data["words"]:
            raise forms.ValidationError(HIDES_NOTHING)
        return str(self.cleaned_data["words"])


class NewSceneForm(DetailsForm):
    # The characters whom the tray listed, and those of them who were ticked.
    listed = ListField(uid_field())
    going = ListField(uid_field())
    keep_open = forms.BooleanField(required=False)


class PresenceForm(SceneForm):
    """It holds one of: a person's `name`, the uid of one who `leaves`, or a character's uid."""

    name = text_field(required=False)
    leaves = uid_field()
    arrives = uid_field()
    departs = uid_field()
