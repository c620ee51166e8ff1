"""Light or dark: the choice that a browser keeps in a cookie, which `js/base/theme.js` writes."""

from dataclasses import dataclass

from django.http import HttpRequest

COOKIE = "bloodink_theme"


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


def theme_context(request: HttpRequest) -> dict[str, object]:
    chosen = THEMES.get(request.COOKIES.get(COOKIE, ""), SYSTEM)
    return {"theme": chosen, "themes": THEMES.values()}
