"""Light or dark: the choice that a browser keeps in a cookie, which `js/base/theme.js` writes."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

COOKIE = "bloodink_theme"
YEAR_SECONDS = 365 * 24 * 3600


@dataclass(frozen=True)
class Theme:
    key: str
    label: str
    # The media query under which the light colours apply. Printing never uses them.
    light_media: str
    color_scheme: str


SYSTEM = Theme("system", "System", "screen and (prefers-color-scheme: light)", "dark light")
LIGHT = Theme("light", "Light", "screen", "light")
DARK = Theme("dark", "Dark", "not all", "dark")
THEMES = {each.key: each for each in (SYSTEM, LIGHT, DARK)}


def theme_of(request: HttpRequest) -> Theme:
    return THEMES.get(request.COOKIES.get(COOKIE, ""), SYSTEM)


def theme_context(request: HttpRequest) -> dict[str, object]:
    return {"theme": theme_of(request), "themes": THEMES.values()}


class ThemeCookieMiddleware(MiddlewareMixin):
    """Safari keeps a cookie that a script wrote for only a week, so each page sets it again."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Only a navigation asks for HTML first. A slow poll could bring back an earlier choice.
        is_page = request.META.get("HTTP_ACCEPT", "").startswith("text/html,")
        if is_page and (theme := theme_of(request)) != SYSTEM:
            response.set_cookie(COOKIE, theme.key, max_age=YEAR_SECONDS, samesite="Lax")
        return response
