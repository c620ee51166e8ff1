"""Parsing a pasted list or tree into pack entries. docs/pack.md gives the rules.

`lines` splits the text, `headings` assigns lines to sections, `joining` rejoins wrapped lines,
`levels` finds each line's parent, and `entries` reads each with `names` and `terms`.
"""
