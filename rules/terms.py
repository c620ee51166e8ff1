"""Each game's words and art for the things that both games have."""

from dataclasses import dataclass


@dataclass(frozen=True)
class GameTerms:
    key: str
    game: str
    dean: str
    scholar: str
    # The plural name for links between characters.
    bonds: str
    bond_icon: str
    # The title of the page for a server error.
    mishap: str
    # The file names of its rules reference and its glossary, in docs/.
    rules_file: str
    words_file: str
    # Paths under static/.
    icon: str
    emblem: str
    seal: str
    # The folder of its icons for a phone's home screen.
    home_icons: str
    # The colour of the browser's own toolbars, in the dark theme and in the light.
    theme_color: str
    light_theme_color: str

    @property
    def parts_template(self) -> str:
        """The template with this game's own parts of the shared pages."""
        return f"campaigns/games/{self.key}/partials.html"


INK = GameTerms(
    key="ink",
    game="Blood & Ink",
    dean="Dean",
    scholar="Scholar",
    bonds="Debts",
    bond_icon="scale",
    mishap="The ink has run",
    rules_file="rules.md",
    words_file="words.md",
    icon="art/icon.svg",
    emblem="art/window.svg",
    seal="art/seal.svg",
    home_icons="art/home",
    theme_color="#14110f",
    light_theme_color="#e9dcc0",
)
SALT = GameTerms(
    key="salt",
    game="Blood & Salt",
    dean="GM",
    scholar="sailor",
    bonds="Ties",
    bond_icon="link",
    mishap="We have run aground",
    rules_file="salt.md",
    words_file="salt-words.md",
    icon="art/salt/icon.svg",
    emblem="art/salt/ship.svg",
    seal="art/salt/seal.svg",
    home_icons="art/salt/home",
    theme_color="#0a141b",
    light_theme_color="#cfe1df",
)
TERMS = {each.key: each for each in (INK, SALT)}
