"""Loads templates without their indentation, which would be a fifth of every push."""

import re

from django.template import Origin
from django.template.loaders import filesystem


class UnindentingLoader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        return re.sub(r"(?m)^ +", "", super().get_contents(origin))
