"""The rules as plain Python: frozen values in, frozen values or a refusal out."""
