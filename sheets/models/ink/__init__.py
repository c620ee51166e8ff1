"""The models of Blood & Ink."""
