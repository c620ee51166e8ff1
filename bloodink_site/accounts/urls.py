"""Routes for signing in and for account pages."""

from django.contrib.auth.views import LoginView
from django.urls import path

from bloodink_site.accounts import views
from bloodink_site.accounts.forms import SignInForm
from campaigns.access.entry_limits import limit_sign_ins

app_name = "accounts"

sign_in = LoginView.as_view(form_class=SignInForm, template_name="accounts/sign_in.html")

urlpatterns = [
    path("sign-in/", limit_sign_ins(views.announces_account_switch(sign_in)), name="sign_in"),
    path("sign-out/", views.sign_out, name="sign_out"),
    path("recover/", views.recover, name="recover"),
    path("device/<slug:key>/", views.device_link, name="device_link"),
    path("app-code/", views.app_code, name="app_code"),
    path("account/app-code/", views.new_app_code, name="new_app_code"),
    path("account/", views.account, name="account"),
    path("account/recovery-code/", views.recovery_code, name="recovery_code"),
    path("account/another-device/", views.another_device, name="another_device"),
    path("account/sign-out-elsewhere/", views.sign_out_elsewhere, name="sign_out_elsewhere"),
]
