"""The rules of Blood & Ink."""
