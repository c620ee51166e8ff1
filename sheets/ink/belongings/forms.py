"""Forms for money and prices."""

from django import forms

from rules.engine.ink.character import equipment
from rules.engine.ink.rolls.spec import Bracket, MuleItem
from rules.engine.refusal import Refusal
from rules.web.forms import choice_field, text_field


class PriceForm(forms.Form):
    item = text_field()
    bracket = choice_field(Bracket, required=False)
    price = forms.IntegerField(required=False)

    def wanted(self) -> MuleItem:
        item, bracket, price = (self.cleaned_data[name] for name in ("item", "bracket", "price"))
        if bracket is None and price is None:
            raise Refusal("Type a price, or tap a bracket.", "price")
        return equipment.priced_item(item, bracket or Bracket.Standard, price)


class EarnForm(forms.Form):
    amount = forms.IntegerField(min_value=1, max_value=100_000)
    spend = forms.BooleanField(required=False)
    reason = text_field(200, required=False)
