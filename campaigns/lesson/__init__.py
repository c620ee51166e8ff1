"""Matriculation: a first lesson in Blood & Ink, with the app as Dean."""
