"""Helpers that paste an outline into a starter pack."""

from rules.packs.chapters import sections_in_group
from rules.packs.editing import PackDraft
from rules.packs.ink.loading import starter
from rules.packs.salt.loading import salt_starter

CHAPTERS = starter().chapters()
TREE = """\
Wick: It smoulders, slowly. [+2 Search, Stealth]
  Salt and Iron: A ward (of sorts)
  No: You refuse. [another d10 on Resist, 1 Stress, once a scene]
    Flare: All at once. [needs Salt and Iron, 2 Rest]
"""


def paste(text, key="occultist-tree", *, replace=True, together=False):
    pack, chapters = starter(), CHAPTERS
    if key.startswith("list-"):
        pack, chapters = salt_starter(), salt_starter().chapters()
    section = PackDraft(pack).section(key)
    kin = sections_in_group(chapters, section)
    return PackDraft(pack).paste(text, section, kin, replace=replace, together=together)[0]


def tree(text, **how):
    return paste(text, **how).scholar_class("occultist").pigmentations


def pasted(text, key="occultist-tree"):
    section = PackDraft(starter()).section(key)
    kin = sections_in_group(CHAPTERS, section)
    return (
        PackDraft(starter()).paste(text, section, kin, replace=True, together=False).parts[section]
    )
