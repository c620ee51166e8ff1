"""The records that exported files hold, one class for each model."""
