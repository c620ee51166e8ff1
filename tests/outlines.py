"""Helpers that paste an outline into a starter pack."""

from rules.packs import salt_starter, starter
from rules.packs.chapters import find_section, ink_chapters, kin_of, salt_chapters
from rules.packs.editing import Draft

CHAPTERS = ink_chapters(starter())
TREE = """\
Wick: It smoulders, slowly. [+2 Search, Stealth]
  Salt and Iron: A ward (of sorts)
  No: You refuse. [another d10 on Resist, 1 Stress, once a scene]
    Flare: All at once. [needs Salt and Iron, 2 Rest]
"""


def paste(text, key="occultist-tree", *, replace=True, together=False):
    pack, chapters = starter(), CHAPTERS
    if key.startswith("list-"):
        pack, chapters = salt_starter(), salt_chapters(salt_starter())
    _, section = find_section(chapters, key)
    kin = kin_of(chapters, section)
    return Draft(pack).paste(text, section, kin, replace=replace, together=together)[0]


def tree(text, **how):
    return paste(text, **how).scholar_class("occultist").pigmentations


def pasted(text, key="occultist-tree"):
    _, section = find_section(CHAPTERS, key)
    kin = kin_of(CHAPTERS, section)
    return Draft(starter()).paste(text, section, kin, replace=True, together=False).parts[section]
