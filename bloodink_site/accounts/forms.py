"""Forms for signing in, setting a password and recovering an account."""

from datetime import timedelta
from typing import Any

from axes.models import AccessAttempt
from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.utils import timezone

from bloodink_site.accounts.models import User
from rules.web.forms import text_field

# The clocks of two servers, or of two concurrent requests, may differ by this much.
CLOCK_SKEW = timedelta(seconds=5)


class SignInForm(AuthenticationForm):
    error_messages = {"invalid_login": "That username and password do not match."}

    def clean_username(self) -> Any:
        return User.normalize_username(self.cleaned_data["username"])

    def clean(self) -> dict[str, Any]:
        # If the clock was set back, failed sign-ins dated in the future would lock people out.
        AccessAttempt.objects.filter(attempt_time__gt=timezone.now() + CLOCK_SKEW).delete()
        return super().clean()


class PasswordForm(forms.Form):
    username = forms.CharField(max_length=40, validators=[UnicodeUsernameValidator()])
    password = forms.CharField(max_length=200, strip=False, validators=[validate_password])

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data, initial={"username": user.username or ""})
        self.user = user

    def clean_username(self) -> str:
        username: str = User.normalize_username(self.cleaned_data["username"])
        # Normalising can make it longer, so validate it again.
        self.fields["username"].run_validators(username)
        if User.objects.filter(username=username).exclude(pk=self.user.pk).exists():
            raise forms.ValidationError("Someone here already has that username.")
        return username


class RecoveryForm(forms.Form):
    code = text_field()

    def clean_code(self) -> User:
        user = User.find_by_recovery_code(self.cleaned_data["code"])
        if user is None:
            raise forms.ValidationError("No account has that code. A password replaces the code.")
        return user
