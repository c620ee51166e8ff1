"""Tests that the Dean asks for, and requests to an ally or the Dean."""
