"""Reading a pasted list or tree. docs/pack.md states every rule, and none depends on letter case.

Text becomes `lines`, which `headings` divides among sections. `joining` puts wrapped lines
together, `levels` finds each line's parent, and `entries` reads its `names` and `terms`.
"""
