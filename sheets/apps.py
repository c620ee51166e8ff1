from django.apps import AppConfig


class SheetsConfig(AppConfig):
    name = "sheets"

    def ready(self) -> None:
        from rules.actions.prose import text_rewritten
        from rules.recording import row_made
        from sheets import limits, renaming

        row_made.connect(limits.require_within_limits)
        text_rewritten.connect(renaming.log_rename)
